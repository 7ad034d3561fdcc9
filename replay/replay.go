// Package replay runs a function's replay cases from go test. docs/write/replay.md gives their format.
package replay

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/kelseyhightower/envconfig"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/dev/sandbox"
	"github.com/clusterfn/clusterfn/internal/replay/cases"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

const (
	// seed makes every run pick the same samples.
	seed = 1
	// serverSample is how many of a sampled case's fault schedules run on the API server.
	serverSample = 2
	// shortSample is how many of each case's fault schedules run in memory under go test -short.
	shortSample = 8
	// serverCases is how many cases, at most, are sampled for the API server. A schedule there costs
	// two more runs of its case, since a real cluster cannot be copied.
	serverCases = 12
	// shortServerCases is how many cases run on the API server under go test -short.
	shortServerCases = 4
)

// Suite is a function and its cases. Each method runs the cases as subtests, and fails if there is none.
type Suite struct {
	Function functions.Function
	// Path is a case, or a folder of *.case.yaml or *.case.yml files.
	Path string
	// CRDs are files of CustomResourceDefinitions. OnAPIServer installs them in place of
	// the cases' own definitions of the same name.
	CRDs []string
	// Pairs is how many schedules with two faults UnderFaults also runs for each case, as a seeded sample.
	Pairs int
}

// InMemory runs each case on a simulated cluster, so it needs no API server.
func (s Suite) InMemory(t *testing.T) {
	t.Helper()
	s.each(t, s.paths(t), func(t *testing.T, c *cases.Case) error { return c.Run(t.Context(), cases.InMemory{}) })
}

// UnderFaults runs every single-fault schedule of each case in memory.
// Under go test -short it runs a seeded sample of them. The variable REPLAY_SAMPLE also limits each case to that many
// schedules, and the number in REPLAY_SEED then picks which.
func (s Suite) UnderFaults(t *testing.T) {
	t.Helper()
	var limit struct{ Sample, Seed int }
	if err := envconfig.Process("REPLAY", &limit); err != nil {
		t.Fatal(err)
	}
	exploration := cases.Exploration{Seed: seed, Pairs: s.Pairs, Sample: limit.Sample, Draw: limit.Seed}
	if testing.Short() {
		exploration.Sample = min(cmp.Or(limit.Sample, shortSample), shortSample)
		exploration.Pairs = min(s.Pairs, 1)
	}
	var total atomic.Int64
	t.Cleanup(func() { t.Logf("%d fault schedules in memory", total.Load()) })
	s.each(t, s.paths(t), func(t *testing.T, c *cases.Case) error {
		t.Parallel()
		schedules, err := c.Explore(t.Context(), cases.InMemory{}, exploration)
		total.Add(int64(schedules))
		return err
	})
}

// OnAPIServer runs each case on a real API server under the function's generated role, and at most 12 of them
// under a seeded sample of their fault schedules. Under go test -short it runs only four cases, without faults.
// It fails unless KUBEBUILDER_ASSETS names a folder with etcd and kube-apiserver.
func (s Suite) OnAPIServer(t *testing.T) {
	t.Helper()
	paths := s.paths(t)
	sample := evenSample(paths, serverCases)
	backend, total := s.apiServer(t), 0
	run := func(t *testing.T, c *cases.Case) error { return c.Run(t.Context(), backend) }
	if testing.Short() {
		s.each(t, evenSample(paths, shortServerCases), run)
		return
	}
	s.each(t, slices.DeleteFunc(paths, func(path string) bool { return slices.Contains(sample, path) }), run)
	s.each(t, sample, func(t *testing.T, c *cases.Case) error {
		if err := run(t, c); err != nil {
			return err
		}
		schedules, err := c.Explore(t.Context(), backend, cases.Exploration{Seed: seed, Sample: serverSample})
		total += schedules
		return err
	})
	t.Logf("%d fault schedules on the API server", total)
}

func (s Suite) apiServer(t *testing.T) cases.Backend {
	t.Helper()
	cluster, giveBack, err := sandbox.Borrow(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := giveBack(); err != nil {
			t.Error(err)
		}
	})
	var crds []*objects.Tree
	for _, path := range s.CRDs {
		found, err := objects.ReadFile(path, cases.MaxBytes)
		if err != nil {
			t.Fatal(err)
		}
		crds = append(crds, found...)
	}
	backend, err := cases.OnAPIServer(t.Context(), cluster, crds)
	if err != nil {
		t.Fatal(err)
	}
	return backend
}

func (s Suite) paths(t *testing.T) []string {
	t.Helper()
	paths, skipped, err := cases.Find(s.Path)
	if err != nil {
		t.Fatal(err)
	}
	if skipped != nil {
		t.Logf("not run, since they are not named *%s: %s", cases.Suffix, strings.Join(skipped, ", "))
	}
	return paths
}

// evenSample picks paths at even intervals, so that the sample spreads over the folders of cases.
func evenSample(paths []string, most int) []string {
	sample := make([]string, min(most, len(paths)))
	for i := range sample {
		sample[i] = paths[i*len(paths)/len(sample)]
	}
	return sample
}

func (s Suite) each(t *testing.T, paths []string, run func(*testing.T, *cases.Case) error) {
	t.Helper()
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), cases.Suffix), func(t *testing.T) {
			c, err := cases.Read(path, []functions.Function{s.Function})
			if err == nil {
				err = run(t, c)
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
}
