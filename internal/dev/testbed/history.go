package testbed

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"sync"
	"testing"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/dev/sandbox"
)

// Watch tells of each change to a kind from now until ctx ends, in order.
func Watch(ctx context.Context, tb testing.TB, cluster *sandbox.Cluster, kind functions.Kind, notify func(functions.Hint)) {
	tb.Helper()
	query := functions.Query{Kind: kind}
	version, err := cluster.Client.Version(ctx, query)
	Must(tb, err)
	var watching sync.WaitGroup
	tb.Cleanup(watching.Wait)
	watching.Go(func() {
		for ctx.Err() == nil && err == nil {
			version, err = cluster.Client.Watch(ctx, query, version, notify)
		}
		if ctx.Err() == nil {
			tb.Errorf("the watch on %s ended: %v", kind.Resource, err)
		}
	})
}

// History is every stored version of some kinds, with which a test can check that a rule held at every moment.
type History struct {
	mutex   sync.Mutex
	changes []functions.Hint
}

// Record starts a history, which grows until the test ends.
func Record(tb testing.TB, cluster *sandbox.Cluster, kinds ...functions.Kind) *History {
	tb.Helper()
	h := &History{}
	for _, kind := range kinds {
		Watch(tb.Context(), tb, cluster, kind, func(change functions.Hint) {
			h.mutex.Lock()
			defer h.mutex.Unlock()
			h.changes = append(h.changes, change)
		})
	}
	return h
}

// Len counts the changes so far.
func (h *History) Len() int {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return len(h.changes)
}

// InOrder returns the changes so far, in the order in which etcd stored them.
func (h *History) InOrder() []functions.Hint {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return slices.SortedStableFunc(slices.Values(h.changes), func(a, b functions.Hint) int { return cmp.Compare(Revision(a), Revision(b)) })
}

// Revision is etcd's for a change.
func Revision(change functions.Hint) int {
	number, _ := strconv.Atoi(kube.MetaOf(change.Object).ResourceVersion)
	return number
}
