package testbed

import (
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"testing"
)

// UnbrakedRelease is the last release with no brake, whose children name no installation.
const UnbrakedRelease = "36a2b4f"

// Build builds a main package of this module, such as "cmd/annotate-pv", as make build does.
func Build(tb testing.TB, mainPackage string) (binary string) {
	tb.Helper()
	return buildIn(tb, ".", mainPackage)
}

// BuildAt is Build for an earlier commit. It skips the test under -short.
func BuildAt(tb testing.TB, commit, mainPackage string) (binary string) {
	tb.Helper()
	SkipIfShort(tb, "it builds a release from the clone's history")
	folder := tb.TempDir()
	top := run(tb, ".", "git", "rev-parse", "--show-toplevel")
	run(tb, top, "git", "archive", "-o", filepath.Join(folder, "source.tar"), commit)
	run(tb, folder, "tar", "-xf", "source.tar")
	return buildIn(tb, folder, mainPackage)
}

func buildIn(tb testing.TB, folder, mainPackage string) (binary string) {
	tb.Helper()
	binary = filepath.Join(tb.TempDir(), path.Base(mainPackage))
	run(tb, folder, "go", "build", "-ldflags=-s -w", "-o", binary, "github.com/clusterfn/clusterfn/"+mainPackage)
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
