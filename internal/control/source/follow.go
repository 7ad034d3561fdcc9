package source

import (
	"context"
	"fmt"
	"math"
	"net/http"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/utils/clock"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
)

// versionTimeout keeps an API server that does not answer from holding up the other watches.
const versionTimeout = 10 * time.Second

var reopening = wait.Backoff{Duration: 250 * time.Millisecond, Factor: 2, Jitter: 0.2, Cap: 10 * time.Second, Steps: math.MaxInt}

// Gaps hears of the times in which a watch may miss changes: when it cannot start, has broken or has expired.
// For each watch the two are called in turn. Either may be nil.
type Gaps struct {
	Began func(cause error)
	// Ended is called once every later change is sure to be seen, or to begin another gap.
	Ended func()
}

// follower keeps one watch going.
type follower struct {
	cluster kube.Watcher
	query   functions.Query
	gaps    Gaps
	inGap   bool
	// version is the resourceVersion to go on from, or empty if that must be asked for.
	version string
}

// Open fixes the moment from which changes count, or begins a gap. The function that it returns
// calls notify with each change until ctx ends.
func Open(ctx context.Context, cluster kube.Watcher, query functions.Query, gaps Gaps, notify func(functions.Hint)) (follow func()) {
	f := &follower{cluster: cluster, query: query, gaps: gaps}
	f.connect(ctx)
	return func() {
		_ = reopening.DelayWithReset(clock.RealClock{}, time.Minute).Until(ctx, true, true, func(ctx context.Context) (bool, error) {
			if f.inGap {
				f.connect(ctx)
			}
			if !f.inGap {
				f.watch(ctx, notify)
			}
			return false, nil
		})
	}
}

func (f *follower) connect(ctx context.Context) {
	limited, cancel := context.WithTimeout(ctx, versionTimeout)
	defer cancel()
	current, err := f.cluster.Version(limited, f.query)
	if err != nil {
		f.beginGap(ctx, err)
		return
	}
	if f.version == "" {
		f.version = current
	}
	if f.inGap && f.gaps.Ended != nil {
		f.gaps.Ended()
	}
	f.inGap = false
}

// watch returns when the stream ends. The API server ends a healthy one too, after half an hour or more.
func (f *follower) watch(ctx context.Context, notify func(functions.Hint)) {
	var err error
	if f.version, err = f.cluster.Watch(ctx, f.query, f.version, notify); err == nil {
		return
	}
	if kube.Code(err) == http.StatusGone || kube.Code(err) == http.StatusGatewayTimeout || !kube.Transient(err) {
		f.version = "" // It is too old, or too new for a restored etcd, or the kind has gone.
	}
	f.beginGap(ctx, err)
}

func (f *follower) beginGap(ctx context.Context, cause error) {
	if !f.inGap && f.gaps.Began != nil && ctx.Err() == nil {
		f.gaps.Began(fmt.Errorf("cannot watch %s: %w", f.query.Kind.Resource, cause))
	}
	f.inGap = true
}
