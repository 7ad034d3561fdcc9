// Package yamlfile splits a YAML stream into documents, and keeps each one's position for error messages.
package yamlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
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
	// Start and End are the document's byte offsets in the text.
	Start, End int
	JSON       []byte
}

var (
	separator = regexp.MustCompile(`(?m)^---[ \t]*(#.*)?$\n?`)
	preamble  = regexp.MustCompile(`\A([ \t]*(#.*)?\n)*`)
	newline   = []byte("\n")
)

// Split reads every document with kubectl's YAML rules, and refuses duplicate keys.
func Split(file string, text []byte) ([]Document, error) {
	var documents []Document
	start, linesBefore := 0, 0
	for _, gap := range append(separator.FindAllIndex(text, -1), []int{len(text), len(text)}) {
		body := text[start:gap[0]]
		converted, err := yaml.YAMLToJSONStrict(body)
		if err != nil {
			// Parse again with blank lines in front, so that the error's line number is that in the file.
			_, err = yaml.YAMLToJSONStrict(append(bytes.Repeat(newline, linesBefore), body...))
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		line := linesBefore + bytes.Count(preamble.Find(body), newline) + 1
		if !isOneDocument(body) {
			return nil, fmt.Errorf("%s:%d: more follows this document; put --- on a line of its own between documents", file, line)
		}
		if string(converted) != "null" {
			documents = append(documents, Document{file, line, start, gap[0], converted})
		}
		linesBefore += bytes.Count(text[start:gap[1]], newline)
		start = gap[1]
	}
	return documents, nil
}

// isOneDocument is needed because the conversion to JSON silently drops every document after the first.
func isOneDocument(body []byte) bool {
	decoder := goyaml.NewDecoder(bytes.NewReader(body))
	_ = decoder.Decode(&struct{}{})
	return errors.Is(decoder.Decode(&struct{}{}), io.EOF)
}

// Decode unmarshals the document. An unknown field is an error.
func (d Document) Decode(into any) error {
	unknown, err := kjson.UnmarshalStrict(d.JSON, into)
	if err = errors.Join(append(unknown, err)...); err != nil {
		return d.Errorf("%w", err)
	}
	return nil
}

// Errorf returns an error that starts with the document's file and line.
func (d Document) Errorf(format string, args ...any) error {
	return fmt.Errorf("%s:%d: %w", d.File, d.Line, fmt.Errorf(format, args...))
}
