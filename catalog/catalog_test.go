package catalog_test

import (
	"os"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/clusterfn/clusterfn/catalog"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/language/yamlfn"
)

func TestEachIsShortAndHasItsLabelAndItsPage(t *testing.T) {
	for _, name := range catalog.Names() {
		text := string(catalog.Text(name))
		if lines := strings.Count(text, "\n"); lines > 40 {
			t.Errorf("%s has %d lines", name, lines)
		}
		for line := range strings.SplitSeq(text, "\n") {
			if utf8.RuneCountInString(line) > 120 {
				t.Errorf("%s has a line of over 120 characters: %s", name, line)
			}
		}
		file, err := yamlfn.Parse(name, []byte(text))
		testbed.Must(t, err)
		page, err := os.ReadFile("../docs/catalog/" + name + ".md")
		testbed.Must(t, err)
		labelled := false
		for _, param := range file.Params() {
			if param.Name == "selector" {
				labelled = strings.HasPrefix(param.Default, "clusterfn.dev/"+name)
			} else if !strings.Contains(string(page), "`"+param.Name+"`") {
				t.Errorf("the page of %s lacks the param %s", name, param.Name)
			}
		}
		if !labelled || file.Function().Name != name {
			t.Errorf("%s has another name, or does not select by its label", name)
		}
	}
}
