package yamlfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"regexp"

	kyaml "k8s.io/apimachinery/pkg/util/yaml"
)

// kubectlBuffer is how far kubectl lets its decoder look for the start of JSON.
const kubectlBuffer = 4096

// streamSeparator also allows a document to start on the separator's line.
var streamSeparator = regexp.MustCompile(separator.String() + `|^---[ \t]+`)

// Stream reads files of Kubernetes objects with kubectl's decoder: YAML, or JSON values one after another. Of a
// repeated key the last counts. All that one Stream reads shares the limit on aliases.
type Stream struct{ aliases aliasBudget }

// Read returns the documents in a file's text.
func (s *Stream) Read(file string, text []byte) (documents []Document, _ error) {
	text = bytes.ToValidUTF8(text, []byte("\uFFFD")) // As kubectl does, so that a Latin-1 comment does no harm.
	// The decoder tells no positions, and has no limit on aliases. So it is given a section at a time.
	for start, body := range sections(file, text, streamSeparator) {
		if len(body) == 0 {
			continue
		}
		found, err := s.readSection(start, body)
		if err != nil {
			return nil, err
		}
		documents = append(documents, found...)
	}
	return documents, nil
}

func (s *Stream) readSection(next Document, rest []byte) (documents []Document, _ error) {
	decoder, aliased := kyaml.NewYAMLOrJSONDecoder(bytes.NewReader(rest), kubectlBuffer), mayHaveAliases(rest)
	for len(rest) > 0 {
		if aliased {
			if err := s.aliases.spend(rest); err != nil {
				return nil, next.Errorf("%w", err)
			}
		}
		var value json.RawMessage
		if err := decoder.Decode(&value); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, next.decodingError(rest, err)
		}
		document := next
		document.JSON = value
		if err := document.checkDepth(); err != nil {
			return nil, err
		}
		// A JSON object comes back as it was written, which tells where the next starts. YAML takes all the rest.
		if after, verbatim := bytes.CutPrefix(bytes.TrimLeft(rest, " \t"), value); verbatim && kyaml.IsJSONBuffer(value) {
			after = after[len(preamble.Find(after)):]
			next.Line += bytes.Count(rest[:len(rest)-len(after)], newline)
			rest = after
		} else {
			document.Loss = loss(rest)
			document.Misread = document.droppedTag(rest)
			rest = nil
		}
		if len(value) > 0 && string(value) != "null" {
			documents = append(documents, document)
		}
	}
	return documents, nil
}
