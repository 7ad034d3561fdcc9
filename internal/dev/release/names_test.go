package release

import (
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

// cutDown matches what does less under -short. testbed.SkipIfShort checks its caller's name itself.
var cutDown = regexp.MustCompile(`testing\.Short\(\)|\.(UnderFaults|OnAPIServer)\b`)

func TestEachTestThatShortCutsDownIsAmongTheSlowOnes(t *testing.T) {
	files := os.DirFS(checkout(t))
	makefile, err := fs.ReadFile(files, "Makefile")
	testbed.Must(t, err)
	slow := regexp.MustCompile("^" + string(regexp.MustCompile(`SLOW_TESTS := (.*)`).FindSubmatch(makefile)[1]))
	for name := range strings.FieldsSeq(run(t, checkout(t), 0, "git", "ls-files", "*_test.go")) {
		code, err := fs.ReadFile(files, name)
		testbed.Must(t, err)
		for _, function := range strings.Split(string(code), "\nfunc ")[1:] {
			if strings.HasPrefix(function, "Test") && cutDown.MatchString(function) && !slow.MatchString(function) {
				test, _, _ := strings.Cut(function, "(")
				t.Errorf("%s: name %s TestSlow…, or CI never runs it in full", name, test)
			}
		}
	}
}
