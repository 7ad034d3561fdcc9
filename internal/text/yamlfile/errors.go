package yamlfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"

	goyaml "go.yaml.in/yaml/v2"
	kyaml "k8s.io/apimachinery/pkg/util/yaml"
)

var lineLabel = regexp.MustCompile(`\bline \d+:`)

// rewordings add a cure to the library's commonest errors, and take out the values that it quotes, which may be
// a Secret's.
var rewordings = []struct {
	pattern     *regexp.Regexp
	replacement string
}{
	{regexp.MustCompile(`^error converting YAML to JSON: `), ""},
	{regexp.MustCompile(`found character that cannot start any token`), "$0; indent with spaces, not tabs, and remove any Markdown fence"},
	{regexp.MustCompile(`found a tab character .*`), "$0; indent with spaces"},
	{regexp.MustCompile(`mapping values are not allowed in this context`), "$0; check the indentation, and that a plain space follows each key's colon"},
	{regexp.MustCompile(`unknown anchor .*`), "an alias has no anchor; put a value that starts with * in quotes"},
	{regexp.MustCompile(`(?s)(invalid|unsupported) map key.*`), "a key is not text, as in a template's {{ }}; render the template, or put the value in quotes"},
	{regexp.MustCompile(`(?s)cannot decode .* as a (\S+)$`), "a value tagged $1 is not one; remove the tag"},
}

// syntaxError explains a YAML error about the document's body.
func (d Document) syntaxError(body []byte, err error) error {
	switch {
	case bytes.IndexByte(body, 0) >= 0:
		return fmt.Errorf("%s: not text; unpack it if it is an archive, or save it as UTF-8", d.File)
	case lineLabel.MatchString(err.Error()):
		return fmt.Errorf("%s: %s", d.File, d.reword(err))
	}
	return d.Errorf("%s", d.reword(err))
}

// reword applies the rewordings, and makes lines count from the top of the file.
func (d Document) reword(err error) string {
	text := err.Error()
	for _, rewording := range rewordings {
		text = rewording.pattern.ReplaceAllString(text, rewording.replacement)
	}
	return lineLabel.ReplaceAllStringFunc(text, func(label string) string {
		line, _ := strconv.Atoi(label[len("line ") : len(label)-1])
		return fmt.Sprintf("line %d:", d.Line-1+line)
	})
}

// decodingError explains the decoder's error about the document at the start of rest.
func (d Document) decodingError(rest []byte, err error) error {
	if _, isYAML := errors.AsType[kyaml.YAMLSyntaxError](err); isYAML && !kyaml.IsJSONBuffer(rest) {
		return d.syntaxError(rest, err)
	}
	// The decoder reports only JSON's complaint, at an offset of its own, even about YAML in braces.
	inJSON, at := json.NewDecoder(bytes.NewReader(rest)).Decode(new(json.RawMessage)), d
	if syntax, ok := errors.AsType[*json.SyntaxError](inJSON); ok {
		at.Line += bytes.Count(rest[:max(syntax.Offset-1, 0)], newline)
	}
	switch inYAML := goyaml.Unmarshal(rest, new(occurrences)); {
	case inJSON == nil, errors.Is(inJSON, io.EOF):
		return d.Errorf("%w; between JSON values, put only white space or ---", err)
	case inYAML == nil:
		return at.Errorf("not valid JSON: %w", inJSON)
	default:
		return at.Errorf("neither JSON (%w) nor YAML (%s)", inJSON, d.reword(inYAML))
	}
}
