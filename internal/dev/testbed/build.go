package testbed

import (
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// UnbrakedRelease is the last release with no brake, whose children name no installation.
const UnbrakedRelease = "36a2b4f"

// Build builds a main package of this module, such as "cmd/annotate-pv", as make build does and to the same place.
// So Go links it once for all tests.
func Build(tb testing.TB, mainPackage string) (binary string) {
	tb.Helper()
	bin := filepath.Join(filepath.Dir(run(tb, ".", "go", "env", "GOMOD")), "bin")
	Must(tb, os.MkdirAll(bin, 0o750))
	unlock, err := lockedfile.MutexAt(filepath.Join(bin, ".lock")).Lock() // Other packages' tests run at the same time.
	Must(tb, err)
	defer unlock()
	return build(tb, ".", mainPackage, bin)
}

// BuildAt is Build for an earlier commit. It skips the test under -short.
func BuildAt(tb testing.TB, commit, mainPackage string) (binary string) {
	tb.Helper()
	SkipIfShort(tb, "it builds a release from the clone's history")
	return build(tb, SourceAt(tb, commit), mainPackage, tb.TempDir())
}

// SourceAt returns a folder with the files of an earlier commit.
func SourceAt(tb testing.TB, commit string) (folder string) {
	tb.Helper()
	folder = tb.TempDir()
	top := run(tb, ".", "git", "rev-parse", "--show-toplevel")
	run(tb, top, "git", "archive", "-o", filepath.Join(folder, "source.tar"), commit)
	run(tb, folder, "tar", "-xf", "source.tar")
	return folder
}

func build(tb testing.TB, source, mainPackage, bin string) (binary string) {
	tb.Helper()
	binary = filepath.Join(bin, path.Base(mainPackage))
	run(tb, source, "go", "build", "-ldflags=-s -w", "-o", binary, "github.com/clusterfn/clusterfn/"+mainPackage)
	return binary
}

func run(tb testing.TB, folder, program string, args ...string) string {
	tb.Helper()
	command := exec.CommandContext(tb.Context(), program, args...)
	command.Dir = folder
	output, err := command.CombinedOutput()
	if err != nil {
		tb.Fatalf("%s: %v\n%s", command, err, output)
	}
	return strings.TrimSpace(string(output))
}
