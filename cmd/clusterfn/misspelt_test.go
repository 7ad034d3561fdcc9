package main

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/text/timeless"
)

var (
	// fieldName matches a key of YAML, or a field after a dot in CEL.
	fieldName = regexp.MustCompile(`(?:^|[\s{,])([a-zA-Z]+):\s|[\w)\]]\.\??([a-zA-Z]+)\b`)
	// freeText matches what has no field in it: comments, prose, selectors, quoted texts of CEL and the keys of annotations.
	freeText = regexp.MustCompile(`(?m)^#.*|(summary|message): .*|'[^'\n]*'|example\.com/[\w-]+|\{s: 1.*`)
)

// misspell drops, doubles, swaps or recases one letter.
func misspell(random *rand.Rand, name string) string {
	for {
		var typo string
		i := random.IntN(len(name))
		switch random.IntN(4) {
		case 0:
			typo = name[:i] + name[i+1:]
		case 1:
			typo = name[:i+1] + name[i:]
		case 2:
			typo = name[:max(i-1, 0)] + name[i:i+1] + name[max(i-1, 0):i] + name[i+1:]
		default:
			typo = name[:i] + strings.ToUpper(name[i:i+1]) + name[i+1:]
		}
		if typo != name && typo != "" {
			return typo
		}
	}
}

func TestEachMisspeltFieldOfEachExampleIsRefusedOrChangesNothing(t *testing.T) {
	paths, _ := filepath.Glob("../../examples/yaml/*/*.fn.yaml")
	random := rand.New(rand.NewPCG(25, 25)) //nolint:gosec // It must repeat.
	t.Setenv("KUBECONFIG", filepath.Join(t.TempDir(), "none"))
	tried, refused := 0, 0
	for _, path := range paths {
		saved, err := os.ReadFile(path)
		testbed.Must(t, err)
		edited := filepath.Join(t.TempDir(), "edited.fn.yaml")
		plan := func(text string) (string, int) {
			testbed.Must(t, os.WriteFile(edited, []byte(text), 0o600))
			output, code := clusterfn("plan", edited, "-f", filepath.Join(filepath.Dir(path), "objects.yaml"))
			return timeless.Text(output), code
		}
		text := string(saved)
		right, code := plan(text)
		if code == 2 {
			t.Fatalf("%s: %s", path, right)
		}
		blanked := freeText.ReplaceAllStringFunc(text, func(free string) string {
			key, _, isProse := strings.Cut(free, ": ")
			if isProse && (key == "summary" || key == "message") {
				return key + ":" + strings.Repeat(" ", len(free)-len(key)-1)
			}
			return strings.Repeat("_", len(free))
		})
		for at := 0; ; {
			match := fieldName.FindStringSubmatchIndex(blanked[at:])
			if match == nil {
				break
			}
			start, end := at+max(match[2], match[4]), at+max(match[3], match[5])
			at = end - 1 // Its last letter comes before the next dot.
			blanked = blanked[:at] + "0" + blanked[end:]
			typo := misspell(random, text[start:end])
			output, code := plan(text[:start] + typo + text[end:])
			tried++
			switch {
			case code == 2 && strings.Contains(output, "edited.fn.yaml:"):
				refused++
			case output != right:
				t.Errorf("%s with %s for %s at %d gives another plan:\n%s", path, typo, text[start:end], start, output)
			}
		}
	}
	t.Logf("%d of %d misspellings are refused", refused, tried)
	if tried < 90 {
		t.Error("too few were found in the examples")
	}
}
