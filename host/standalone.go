package host

import (
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/cloudevents/sdk-go/v2/event"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/engine"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/source"
	"github.com/clusterfn/clusterfn/internal/control/state"
)

// fullPause is how long a watch waits while the host has no room for its event.
const fullPause = 50 * time.Millisecond

func (h *Host) isStandalone() bool { return h.function.Runtime == loaded.Standalone }

// runStandalone does the jobs of Knative's sources and pings until the host stops. Every replica does all
// of it: guards make that safe, so there is no leader.
func (h *Host) runStandalone() {
	broken := h.metrics.addBrokenWatches()
	gaps := source.Gaps{
		Began: func(cause error) {
			broken.Inc()
			h.log.Warn("a watch is down; a sweep will follow once it is back", "error", cause)
		},
		Ended: func() {
			broken.Dec()
			h.sweep(engine.CauseWatch)
		},
	}
	defer source.Start(h.running, h.engine.Watcher, h.function.Watches, h.deliver, gaps)()

	ref := h.function.State()
	own := functions.Query{Kind: ref.Kind, Namespace: ref.Namespace, Fields: fields.OneTermEqualSelector("metadata.name", ref.Name).String()}
	followState := source.Open(h.running, h.engine.Watcher, own, gaps, h.answeringState())

	// The watches are open by now, so nothing falls between them and this sweep.
	h.sweep(engine.CauseStart)
	go func() {
		_ = wait.PollUntilContextCancel(h.running, h.function.SweepPeriod, false, func(context.Context) (bool, error) {
			h.sweep(engine.CausePing)
			return false, nil
		})
	}()
	followState()
}

func (h *Host) sweep(cause string) {
	h.waker.post(h.running, engine.Wake{Sweep: h.engine.NewSweep(cause)}, nil)
}

// deliver needs no retry after an error, since the engine has posted a wake for that.
func (h *Host) deliver(change event.Event) {
	_ = wait.PollUntilContextCancel(h.running, fullPause, true, func(ctx context.Context) (bool, error) {
		status, _ := h.answer(context.WithoutCancel(ctx), change)
		return status != http.StatusTooManyRequests, nil
	})
}

// answeringState returns the handler for changes to the function's ConfigMap. That is how the doctor, the
// commands resume and approve, and a stopping replica reach a pod that takes no connections.
func (h *Host) answeringState() func(functions.Hint) {
	wasPaused := false
	var lastApproved []state.ObjectID
	return func(change functions.Hint) {
		var stored state.State
		if change.Action != functions.Deleted {
			stored = state.In(change.Object)
		}
		if wasPaused && !stored.IsPaused() {
			h.sweep(engine.CauseResume)
		}
		approved := stored.Ledger().Approval.Objects
		if len(approved) > 0 && !slices.Equal(approved, lastApproved) {
			h.sweep(engine.CauseApproval)
		}
		wasPaused, lastApproved = stored.IsPaused(), approved
		if h.engine.NoSummary {
			return
		}
		ctx, cancel := context.WithTimeout(h.running, markTimeout)
		defer cancel()
		if stored.HandedOver != "" {
			h.warnOf("cannot note that a stopped replica's work is taken up", h.engine.TakeOver(ctx))
		}
		if stored.Probe != stored.ProbeSeen {
			h.warnOf("cannot confirm the doctor's probe", h.engine.AnswerProbe(ctx, stored.Probe))
		}
	}
}

// handOver is for a rolling update, in which no process starts after this one has stopped.
func (h *Host) handOver(ctx context.Context) {
	if h.engine.NoSummary || !h.waker.lost.Swap(false) {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, markTimeout)
	defer cancel()
	h.warnOf("cannot hand over the open work, so it is left to a sweep", h.engine.HandOver(ctx, h.process))
}
