package yamlfile

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	yamlnodes "go.yaml.in/yaml/v3"
)

var (
	// mayStartTag spares nearly every file a second parse.
	mayStartTag = regexp.MustCompile(`(^|[\s\[{,:?])!`)
	// leadingTag matches the tag of a value, which an anchor may come before.
	leadingTag = regexp.MustCompile(`^(?:&\S+\s+(?:#.*\s+)*)?(!\S*)`)
	// typeTags are YAML's own. They say what a value is, and are not dropped.
	typeTags = []string{"!!str", "!!int", "!!float", "!!bool", "!!null", "!!binary", "!!timestamp", "!!map", "!!seq", "!!merge"}
)

// droppedTag finds a value that starts with !. YAML takes that for a tag, and the conversion to JSON drops it, so a
// selector or a condition would mean its opposite. It leaves a syntax error to the decoder.
func (d Document) droppedTag(body []byte) error {
	if !mayStartTag.Match(body) {
		return nil
	}
	var root yamlnodes.Node
	_ = yamlnodes.NewDecoder(bytes.NewReader(body)).Decode(&root)
	// The library reports a lone ! in no way, so the text at each node's position is looked at.
	line := (&cursor{rest: body, line: 1, column: 1}).findTag(&root)
	if line == 0 {
		return nil
	}
	d.Line += line - 1
	return d.Errorf("YAML takes a ! at the start of a value for a tag, and drops it; put the whole value in quotes")
}

// cursor moves forward through a text, counting as the YAML library does.
type cursor struct {
	rest         []byte
	line, column int
}

// findTag returns the line of the first tag that would be dropped, or 0.
func (c *cursor) findTag(node *yamlnodes.Node) int {
	c.seek(node.Line, node.Column)
	tag := leadingTag.FindSubmatch(c.rest)
	if tag != nil && !slices.Contains(typeTags, string(tag[1])) {
		return node.Line
	}
	for _, child := range node.Content {
		if line := c.findTag(child); line > 0 {
			return line
		}
	}
	return 0
}

func (c *cursor) seek(line, column int) {
	for len(c.rest) > 0 && (c.line < line || c.line == line && c.column < column) {
		next, size := utf8.DecodeRune(c.rest)
		c.rest = c.rest[size:]
		c.column++
		endsLine := next == '\r' && !bytes.HasPrefix(c.rest, newline) || strings.ContainsRune("\n\u0085\u2028\u2029", next)
		if endsLine {
			c.line++
			c.column = 1
		}
	}
}
