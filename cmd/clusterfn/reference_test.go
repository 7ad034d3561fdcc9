package main

import (
	"flag"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/clusterfn/clusterfn/internal/dev/manual"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

var writeReference = flag.Bool("write-reference", false, "write the generated pages of the manual")

func TestTheReferenceIsCurrent(t *testing.T) {
	settings, err := manual.Settings(offered)
	testbed.Must(t, err)
	for name, want := range map[string]string{"commands.md": manual.Commands(newRoot()), "settings.md": settings} {
		file := "../../docs/reference/" + name
		if *writeReference {
			testbed.Must(t, os.WriteFile(file, []byte(want), 0o644)) //nolint:gosec // It is documentation.
		}
		stored, err := os.ReadFile(file)
		testbed.Must(t, err)
		if diff := cmp.Diff(string(stored), want); diff != "" {
			t.Errorf("%s is out of date. Run make generate.\n%s", name, diff)
		}
	}
}
