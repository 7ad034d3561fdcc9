package yamlfile_test

import (
	"strings"
	"testing"

	"github.com/clusterfn/clusterfn/internal/text/textfile"
	"github.com/clusterfn/clusterfn/internal/text/yamlfile"
)

func split(t *testing.T, saved string) ([]yamlfile.Document, error) {
	t.Helper()
	text, err := textfile.ReadFrom("f", strings.NewReader(saved), textfile.MiB)
	if err != nil {
		t.Fatal(err)
	}
	return yamlfile.Split("f", text)
}

func TestEveryLineEndReadsAlike(t *testing.T) {
	for _, end := range []string{"\n", "\r\n", "\r"} {
		documents, err := split(t, strings.ReplaceAll("\ufeff# First.\na: 1\n...\n--- # Second.\n\n- b\n---\n", "\n", end))
		if err != nil || len(documents) != 2 || string(documents[0].JSON) != `{"a":1}` || string(documents[1].JSON) != `["b"]` || documents[1].Line != 6 {
			t.Errorf("with %q: %+v, %v", end, documents, err)
		}
	}
}

func TestNoDocumentIsDroppedUnsaid(t *testing.T) {
	for _, saved := range []string{"{\"a\": 1}\n{\"b\": 2}\n", "a: 1\n--- {b: 2}\n", "a: 1\n...\nb: 2\n", "  a: 1\nb: 2\n"} {
		if _, err := split(t, saved); err == nil || !strings.HasPrefix(err.Error(), "f:1: more follows") {
			t.Errorf("%q: %v", saved, err)
		}
	}
}
