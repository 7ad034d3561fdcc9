// Package yamlfile splits a YAML stream into documents, and keeps each one's position for error messages.
package yamlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"

	goyaml "go.yaml.in/yaml/v2"
	kjson "sigs.k8s.io/json"
	"sigs.k8s.io/yaml"
)

// Document is one non-empty YAML document.
type Document struct {
	File string
	// Line is the first line that is neither blank nor a comment, from 1.
	Line int
	// Start and End are the byte offsets of the text between the document's separators.
	Start, End int
	JSON       []byte
	// Loss says what part of that text is not in JSON. Only a [Stream] sets it.
	Loss error
	// Misread says that JSON does not mean what the text seems to. Only a [Stream] sets it, since the document may be
	// another program's, and of no concern.
	Misread error
}

var (
	separator = regexp.MustCompile(`(?m)^---[ \t]*(#.*)?$\n?`)
	preamble  = regexp.MustCompile(`\A([ \t]*(#.*)?\n)*`)
	newline   = []byte("\n")

	errMoreFollows = errors.New("more follows this document; put --- on a line of its own between documents")
	errRunTogether = errors.New("several objects run together here, and the last hides the others; put --- on a line of its own between them")
)

// Split reads a file in one of clusterfn's own formats, with kubectl's YAML rules. It refuses duplicate keys.
func Split(file string, text []byte) (documents []Document, _ error) {
	var aliases aliasBudget
	for document, body := range sections(file, text, separator) {
		if mayHaveAliases(body) {
			if err := aliases.spend(body); err != nil {
				return nil, document.Errorf("%w", err)
			}
		}
		// A tag comes first, since it can be the cause of a later error.
		err := document.droppedTag(body)
		if err != nil {
			return nil, err
		}
		document.JSON, err = yaml.YAMLToJSONStrict(body)
		if err != nil {
			return nil, document.syntaxError(body, err)
		}
		if err := document.checkDepth(); err != nil {
			return nil, err
		}
		if err := loss(body); err != nil {
			return nil, document.Errorf("%w", err)
		}
		if string(document.JSON) != "null" {
			documents = append(documents, document)
		}
	}
	return documents, nil
}

// sections yields each text between separators, from its first line that is neither blank nor a comment.
func sections(file string, text []byte, separator *regexp.Regexp) iter.Seq2[Document, []byte] {
	return func(yield func(Document, []byte) bool) {
		start, line := 0, 1
		for _, gap := range append(separator.FindAllIndex(text, -1), []int{len(text), len(text)}) {
			body := text[start:gap[0]]
			skipped := preamble.Find(body)
			if !yield(Document{File: file, Line: line + bytes.Count(skipped, newline), Start: start, End: gap[0]}, body[len(skipped):]) {
				return
			}
			line += bytes.Count(text[start:gap[1]], newline)
			start = gap[1]
		}
	}
}

// loss finds what the conversion to JSON drops in silence: every YAML document after the first, and all but the
// last of objects that were appended with no separator.
func loss(body []byte) error {
	var top struct{ Kind occurrences }
	decoder := goyaml.NewDecoder(bytes.NewReader(body))
	_ = decoder.Decode(&top)
	switch {
	case !errors.Is(decoder.Decode(&struct{}{}), io.EOF):
		return errMoreFollows
	case top.Kind > 1:
		return errRunTogether
	}
	return nil
}

// occurrences counts how often a mapping has a key.
type occurrences int

func (o *occurrences) UnmarshalYAML(func(any) error) error {
	*o++
	return nil
}

// Decode unmarshals the document. An unknown field is an error.
func (d Document) Decode(into any) error {
	unknown, err := kjson.UnmarshalStrict(d.JSON, into)
	if err = errors.Join(append(unknown, err)...); err != nil {
		return d.Errorf("%w", err)
	}
	return nil
}

// Place is the document's file and line.
func (d Document) Place() string { return fmt.Sprintf("%s:%d", d.File, d.Line) }

// Errorf returns an error that starts with the document's place.
func (d Document) Errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %w", d.Place(), fmt.Errorf(format, args...))
}
