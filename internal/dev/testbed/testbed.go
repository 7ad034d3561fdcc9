// Package testbed runs functions against a real control plane, for tests and benchmarks.
package testbed

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/host"
	"github.com/clusterfn/clusterfn/internal/command/local"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/dev/sandbox"
	"github.com/clusterfn/clusterfn/internal/replay/settingsfile"
	"github.com/clusterfn/clusterfn/internal/replay/source"
)

// patience is the timeout of every wait. It is there to end a test that hangs, and asserts nothing about speed.
const patience = 3 * time.Minute

// Must ends the test on an error.
func Must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// Eventually waits until check returns nil, and fails with its last error if it never does.
func Eventually(tb testing.TB, check func() error) {
	tb.Helper()
	var last error
	_ = wait.PollUntilContextTimeout(tb.Context(), 20*time.Millisecond, patience, true, func(context.Context) (bool, error) {
		last = check()
		return last == nil, nil
	})
	Must(tb, last)
}

// Upstream returns the files that match a pattern in CLUSTERFN_UPSTREAM, the folder of other projects' CRDs and recordings.
// It skips the test under -short or if that is unset, and fails it if nothing matches.
func Upstream(tb testing.TB, pattern string) []string {
	tb.Helper()
	SkipIfShort(tb, "conformance tests depend on files outside the checkout")
	folder := os.Getenv("CLUSTERFN_UPSTREAM")
	if folder == "" {
		tb.Skip("a conformance test: set CLUSTERFN_UPSTREAM to the folder of upstream CRDs and recordings")
	}
	found, err := filepath.Glob(filepath.Join(folder, pattern))
	if Must(tb, err); len(found) == 0 {
		tb.Fatalf("CLUSTERFN_UPSTREAM=%s has no %s", folder, pattern)
	}
	return found
}

// Installed is a function whose CRDs and roles are in a cluster.
type Installed struct {
	*loaded.Function
	sandbox.Accounts
	Cluster *sandbox.Cluster
	Values  settingsfile.File
	// Kubeconfig is the path of a kubeconfig for the function's ServiceAccount.
	Kubeconfig string
}

// Install applies a function's CRDs and generated roles.
func Install(tb testing.TB, cluster *sandbox.Cluster, function functions.Function, settings map[string]string) *Installed {
	tb.Helper()
	installed := &Installed{Cluster: cluster, Values: settingsfile.Of("the test's settings", settings)}
	var err error
	installed.Function, err = installed.Values.Load(function)
	Must(tb, err)
	installed.Accounts, err = cluster.Install(tb.Context(), installed.Function)
	Must(tb, err)
	installed.Kubeconfig, err = cluster.WriteKubeconfig(installed.AsFunction)
	Must(tb, err)
	return installed
}

// Serve runs a replica in this process, under the function's ServiceAccount, until the test ends.
// It records the replica's requests to the API server.
func (i *Installed) Serve(tb testing.TB) (url string, requests *Requests) {
	tb.Helper()
	requests = &Requests{}
	url, stopped, err := local.Serve(tb.Context(), i.Function.Function, host.Options{
		Settings: new(i.Values.Settings()), Cluster: requests.Counting(i.AsFunction), Log: logger(tb, slog.LevelInfo),
	})
	Must(tb, err)
	tb.Cleanup(func() { Must(tb, stopped()) })
	requests.TakeStart(tb)
	return url, requests
}

// AwaitIdle returns once the work of all the events that have been answered is done. A process that starts before then sweeps.
func (i *Installed) AwaitIdle(tb testing.TB) {
	tb.Helper()
	Eventually(tb, func() error {
		start, err := i.Store(i.Cluster.Client).ReadStart(tb.Context(), "")
		if len(start.Open) > 0 {
			return fmt.Errorf("work is open: %v", start.Open)
		}
		return err
	})
}

// Feed posts the function's events to url, as its ApiServerSources would, until the test ends.
func (i *Installed) Feed(tb testing.TB, url string) {
	tb.Helper()
	// A line for each event would bury the reason for a failure.
	stopped, err := local.Feed(tb.Context(), i.AsSource, i.Watches, url, logger(tb, slog.LevelWarn))
	Must(tb, err)
	tb.Cleanup(stopped)
}

// Ping posts the PingSource's event, which starts a sweep.
func Ping(tb testing.TB, url string) {
	tb.Helper()
	Must(tb, source.Post(tb.Context(), url, events.Ping(source.Name)))
}

func logger(tb testing.TB, level slog.Level) *slog.Logger {
	if _, isBenchmark := tb.(*testing.B); isBenchmark {
		return slog.New(slog.DiscardHandler)
	}
	return slog.New(slog.NewTextHandler(tb.Output(), &slog.HandlerOptions{Level: level}))
}
