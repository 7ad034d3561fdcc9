package testbed

import (
	"fmt"
	"os"
	"regexp"
	"testing"

	"github.com/clusterfn/clusterfn/internal/dev/sandbox"
)

// OneServer runs a package's tests with one API server, which they take in turns:
//
//	func TestMain(m *testing.M) { os.Exit(testbed.OneServer{M: m}.Run()) }
type OneServer struct{ M *testing.M }

// Run runs the tests, stops the server, and returns the exit code.
func (o OneServer) Run() int {
	stop := sandbox.Share()
	code := o.M.Run()
	if err := stop(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	return code
}

// Start returns an empty control plane that is the test's alone until it ends: under OneServer the
// package's, and otherwise a new one. It fails the test if the control plane's programs are missing.
func Start(tb testing.TB) *sandbox.Cluster {
	tb.Helper()
	if _, isBenchmark := tb.(*testing.B); isBenchmark { // An earlier benchmark's load must not affect the figures.
		cluster, err := sandbox.Start()
		Must(tb, err)
		tb.Cleanup(func() { Must(tb, cluster.Stop()) })
		return cluster
	}
	cluster, giveBack, err := sandbox.Borrow(tb.Context())
	Must(tb, err)
	tb.Cleanup(func() { Must(tb, giveBack()) })
	return cluster
}

// SkipIfShort leaves a test out of make test, for the reason given. The other targets find it by its name.
func SkipIfShort(tb testing.TB, reason string) {
	tb.Helper()
	if !foundByName.MatchString(tb.Name()) {
		tb.Fatal("a test that -short leaves out must be named TestSlow… or TestReleased…, or CI never runs it")
	}
	if testing.Short() {
		tb.Skipf("not with -short, since %s: make test-full runs it", reason)
	}
}

var foundByName = regexp.MustCompile(`^(TestSlow|TestReleased|TestCasesOnAPIServer$|Benchmark)`)
