package yamlfn

import (
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/clusterfn/clusterfn/functions"
)

func TestEveryPredeclaredKindIsBuiltIn(t *testing.T) {
	code, err := os.ReadFile("../../../functions/builtin.go")
	declared := regexp.MustCompile(`Kind\{"[^"]+", "(\w+)"`).FindAllSubmatch(code, -1)
	if err != nil || len(declared) != len(builtIn) {
		t.Errorf("%d are declared, and %d are listed: %v", len(declared), len(builtIn), err)
	}
	for _, name := range declared {
		if !slices.ContainsFunc(builtIn, func(kind functions.Kind) bool { return kind.Name == string(name[1]) }) {
			t.Errorf("add %s to builtIn", name[1])
		}
	}
}
