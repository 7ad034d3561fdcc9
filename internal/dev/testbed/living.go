package testbed

import (
	"testing"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/dev/sandbox"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
	"github.com/clusterfn/clusterfn/internal/text/textfile"
)

// Living installs a function in an empty cluster that has the real scheduler and
// controller-manager, a stand-in kubelet, the CRDs in the files, and no Node yet. It skips the test under -short.
func Living(tb testing.TB, function functions.Function, settings map[string]string, crdFiles ...string) *Installed {
	tb.Helper()
	SkipIfShort(tb, "it starts a cluster with controllers")
	crds, err := objects.ShippedCRDs(function)
	Must(tb, err)
	for _, path := range crdFiles {
		found, err := objects.ReadFile(path, 16*textfile.MiB)
		Must(tb, err)
		crds = append(crds, found...)
	}
	cluster, giveBack, err := sandbox.BorrowLiving(tb.Context(), crds...)
	Must(tb, err)
	tb.Cleanup(func() { Must(tb, giveBack()) })
	return Install(tb, cluster, function, settings)
}
