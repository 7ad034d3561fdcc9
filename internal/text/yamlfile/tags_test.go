package yamlfile_test

import (
	"strings"
	"testing"

	"github.com/clusterfn/clusterfn/internal/text/yamlfile"
)

// readBothWays returns the errors of a file as one of our own formats, and as objects.
func readBothWays(text string) []error {
	_, own := yamlfile.Split("f", []byte(text))
	documents, stream := new(yamlfile.Stream).Read("f", []byte(text))
	for _, document := range documents {
		if document.Misread != nil {
			stream = document.Misread
		}
	}
	return []error{own, stream}
}

func TestATagThatWouldBeDroppedIsRefusedWithItsLine(t *testing.T) {
	for text, line := range map[string]string{
		"selector: !example.com/keep, env=preview\n": "f:1:",
		"a: b\n---\n# c\nwhen: ! ${x}\n":             "f:4:",
		"a: 1\nselector: !keep\nb: 2\n":              "f:2:",
		"a: {é: ü, b: ! c}\n":                        "f:1:",
		"a:\n- x\n- !y z\n":                          "f:3:",
		"a: &x ! b\n":                                "f:1:",
		"a:\n  !b : c\n":                             "f:2:",
		"a: !!keep b\n":                              "f:1:",
		"a: ! \"b\"\n":                               "f:1:",
		"a: |\n  ! x\nb: ! y\n":                      "f:3:",
	} {
		for _, err := range readBothWays(text) {
			if err == nil || !strings.HasPrefix(err.Error(), line) || !strings.Contains(err.Error(), "in quotes") {
				t.Errorf("%q: got %v; want a cure at %s", text, err, line)
			}
		}
	}
}

func TestOtherExclamationMarksAreText(t *testing.T) {
	for _, text := range []string{
		"a: '!b'\n", "a: \"! b\"\n", "a: b, !c\n", "a: ${x && !y}\n", "a: |\n  !b\n  ! c\n", "a: >-\n  !b\n", "a: b # !c\n", "a: b\n  !c\n",
		"a: !!str 1\n", "a: !!binary aGk=\n", "a:\n# !b\nc: d\n", `{"a": " !b"}`,
	} {
		for _, err := range readBothWays(text) {
			if err != nil {
				t.Errorf("%q: %v", text, err)
			}
		}
	}
}

func TestDepthIsLimited(t *testing.T) {
	nested := func(depth int) string {
		return strings.Repeat(`{"a": `, depth) + `"{[\"{"` + strings.Repeat("}", depth)
	}
	for _, err := range readBothWays(nested(128)) {
		if err != nil {
			t.Errorf("at the limit: %v", err)
		}
	}
	aliased := "a: &a " + nested(100) + "\nb: " + strings.Repeat("[", 100) + "*a" + strings.Repeat("]", 100)
	for _, text := range []string{nested(129), nested(9000), aliased} {
		for _, err := range readBothWays(text) {
			if err == nil || !strings.Contains(err.Error(), "deeper than the limit of 128") {
				t.Errorf("%.20s: got %v", text, err)
			}
		}
	}
}
