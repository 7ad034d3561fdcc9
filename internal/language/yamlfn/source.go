package yamlfn

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	yamlnodes "go.yaml.in/yaml/v3"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/language/expression"
	"github.com/clusterfn/clusterfn/internal/text/yamlfile"
)

// maxFileBytes also limits the file as JSON, with its aliases expanded.
const maxFileBytes = 256 << 10

// bracesHint is for a mistake that has another tool's {{ … }} in it.
const bracesHint = "A function computes a value with ${…}, as in ${object.metadata.name}"

var lineInError = regexp.MustCompile(`\bline (\d+):`)

// source is a file's text, for errors that name a line.
type source struct {
	path     string
	text     []byte
	document yamlfile.Document
}

// decode returns the file's one document.
func (s *source) decode() (any, error) {
	const tooLarge = "%s: larger than the limit of %d KiB%s; keep long content in a ConfigMap, and read that"
	if len(s.text) > maxFileBytes {
		return nil, fmt.Errorf(tooLarge, s.path, maxFileBytes>>10, "")
	}
	documents, err := yamlfile.Split(s.path, s.text)
	switch {
	case err != nil:
		return nil, s.withQuotingHint(err)
	case len(documents) == 0:
		return nil, fmt.Errorf("%s:1: the file is empty; clusterfn new NAME writes one to start from", s.path)
	case len(documents) > 1:
		return nil, documents[1].Errorf("a second document starts here; give each function a file of its own")
	case len(documents[0].JSON) > 2*maxFileBytes: // JSON adds quotes and escapes.
		return nil, fmt.Errorf(tooLarge, documents[0].Place(), maxFileBytes>>10, " once its aliases are expanded")
	}
	s.document = documents[0]
	decoded, err := functions.Decode[any](s.document.JSON)
	if err != nil {
		return nil, s.document.Errorf("%w", err)
	}
	return *decoded, nil
}

// withQuotingHint explains the commonest syntax error. YAML may blame the line before the one with the mistake.
func (s *source) withQuotingHint(err error) error {
	if strings.Contains(err.Error(), "{{ }}") {
		return fmt.Errorf("%w. %s", err, bracesHint)
	}
	blamed := lineInError.FindStringSubmatch(err.Error())
	if blamed == nil || strings.Contains(err.Error(), "already set") {
		return err
	}
	line, _ := strconv.Atoi(blamed[1])
	lines := strings.Split(string(s.text), "\n")
	for i := max(line-1, 0); i < min(line+1, len(lines)); i++ {
		if before, _, found := strings.Cut(lines[i], "${"); found && !strings.ContainsAny(before, `"'#`) {
			return fmt.Errorf(`%w; if the cause is the ${…} on line %d, put that value in quotes, as YAML needs inside { } and around ": "`, err, i+1)
		}
	}
	return err
}

// errorf returns an error that starts with the file, the line and the field.
func (s *source) errorf(path expression.Path, format string, args ...any) error {
	place := fmt.Sprintf("%s:%d", s.path, s.lineOf(path))
	if len(path) > 0 {
		place += ": " + path.String()
	}
	return fmt.Errorf("%s: %w", place, fmt.Errorf(format, args...))
}

// lineOf returns the line of a field or, if the file does not have it, of the nearest field around it.
func (s *source) lineOf(path expression.Path) int {
	var root yamlnodes.Node
	if yamlnodes.Unmarshal(s.text[s.document.Start:s.document.End], &root) != nil || len(root.Content) == 0 {
		return s.document.Line
	}
	node := root.Content[0]
	line := node.Line
	for _, step := range path {
		var label *yamlnodes.Node
		if label, node = below(node, step); node == nil {
			break
		}
		line = label.Line
	}
	return strings.Count(string(s.text[:s.document.Start]), "\n") + line
}

// below returns a map's key and its value, or a list's item twice.
func below(node *yamlnodes.Node, step any) (label, value *yamlnodes.Node) {
	if index, isIndex := step.(int); isIndex && node.Kind == yamlnodes.SequenceNode && index < len(node.Content) {
		return node.Content[index], node.Content[index]
	}
	for i := 0; node.Kind == yamlnodes.MappingNode && i+1 < len(node.Content); i += 2 {
		if node.Content[i].Value == step {
			return node.Content[i], node.Content[i+1]
		}
	}
	return nil, nil
}
