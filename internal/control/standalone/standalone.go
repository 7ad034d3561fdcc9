// Package standalone brings functions their work with no Knative: from watches and a timer of their own. Every replica
// does all of it. Guards make that safe, so there is no leader, and one that stops has nothing to hand over.
package standalone

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/cloudevents/sdk-go/v2/event"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/activity"
	"github.com/clusterfn/clusterfn/internal/control/dispatch"
	"github.com/clusterfn/clusterfn/internal/control/knative"
	"github.com/clusterfn/clusterfn/internal/control/state"
	"github.com/clusterfn/clusterfn/internal/control/watch"
)

// The causes of the sweeps that only this runtime makes.
const (
	CauseStart    = "start"
	CauseResume   = "resume"
	CauseApproval = "approval"
	CauseRights   = "rights"
)

const requestTimeout = 5 * time.Second

// Runtime feeds the queues of one process.
type Runtime struct {
	queues  []*dispatch.Queue
	running context.Context //nolint:containedctx // Resume takes none.
	stop    context.CancelFunc
	jobs    sync.WaitGroup
}

// New returns a runtime for the dispatcher's queues.
func New(dispatcher *dispatch.Dispatcher) *Runtime {
	r := &Runtime{queues: dispatcher.Queues()}
	r.running, r.stop = context.WithCancel(context.Background())
	return r
}

// Resume starts the watches and the sweeps.
func (r *Runtime) Resume() {
	for _, q := range r.queues {
		r.jobs.Go(func() { r.awaitRights(q) })
		r.jobs.Go(func() {
			q.Follow(r.running, q.Function.Watches, func(change watch.Change) { q.Notify(context.Background(), change) })
			r.followState(q)
			q.Sweep(context.Background(), CauseStart) // The watches are open by now, so nothing falls between.
			_ = wait.PollUntilContextCancel(r.running, q.Function.SweepPeriod, false, func(context.Context) (bool, error) {
				q.Sweep(context.Background(), dispatch.CausePing)
				return false, nil
			})
		})
	}
}

// Handle takes an event that someone has posted.
func (r *Runtime) Handle(_, origin context.Context, received event.Event) error {
	return knative.Deliver(origin, received, r.queues...)
}

// Stop ends the watches and the sweeps.
func (r *Runtime) Stop(context.Context) {
	r.stop()
	r.jobs.Wait()
}

// followState watches the function's ConfigMap. That is how the doctor, and the commands resume and approve, reach a pod
// that takes no connections.
func (r *Runtime) followState(q *dispatch.Queue) {
	ref := q.Function.State()
	own := functions.Watch{Kind: ref.Kind, Namespaces: []string{ref.Namespace}, Names: []string{ref.Name}, WithObject: true}
	wasPaused := false
	var lastApproved []state.ObjectID
	q.Follow(r.running, []functions.Watch{own}, func(change watch.Change) {
		var stored state.State
		if change.Action != functions.Deleted {
			stored = state.In(change.Object)
		}
		if wasPaused && !stored.IsPaused() {
			q.Sweep(context.Background(), CauseResume)
		}
		approved := stored.Ledger().Approval.Objects
		if len(approved) > 0 && !slices.Equal(approved, lastApproved) {
			q.Sweep(context.Background(), CauseApproval)
		}
		wasPaused, lastApproved = stored.IsPaused(), approved
		if stored.Probe != stored.ProbeSeen {
			ctx, cancel := context.WithTimeout(r.running, requestTimeout)
			defer cancel()
			if err := q.Sweeps.ConfirmProbe(ctx, stored.Probe); err != nil {
				q.Observe(ctx, activity.Record{Type: activity.Trouble, Key: ref, Err: fmt.Errorf("cannot confirm the doctor's probe: %w", err)})
			}
		}
	})
}
