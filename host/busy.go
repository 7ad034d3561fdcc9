package host

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/clusterfn/clusterfn/internal/control/engine"
	"github.com/clusterfn/clusterfn/internal/control/kube"
)

const (
	// busyLinger keeps the mark through a short gap between wakes, which saves two writes.
	busyLinger  = 500 * time.Millisecond
	busyPoll    = 20 * time.Millisecond
	markTimeout = 5 * time.Second
	resumeRetry = 2 * time.Second
)

// Resume takes up, in the background, the work of a process that died while it had wakes open.
// That costs one read if there is none. Serve calls it; a runtime with its own server should do so as it starts.
// With CLUSTERFN_RUNTIME=standalone it starts the watches and sweeps instead.
func (h *Host) Resume() {
	if h.isStandalone() {
		if h.running.Err() == nil && h.resuming.take() {
			go func() {
				defer h.resuming.free()
				h.runStandalone()
			}()
		}
		return
	}
	if h.engine.NoSummary || !h.resuming.take() {
		return
	}
	go func() {
		defer h.resuming.free()
		_ = wait.PollUntilContextCancel(h.running, resumeRetry, true, func(ctx context.Context) (bool, error) {
			err := h.engine.Resume(ctx, h.process)
			if err != nil && !kube.Transient(err) && ctx.Err() == nil {
				h.log.Warn("cannot resume the work of an earlier process, so any is left to a sweep", "error", err)
			}
			return !kube.Transient(err), nil
		})
	}()
}

// markWhileBusy keeps this process's mark in the cluster until it has no wake open. A standalone process
// needs none, since its successor sweeps anyway.
func (h *Host) markWhileBusy() {
	if h.engine.NoSummary || h.isStandalone() || !h.marking.take() {
		return
	}
	go func() {
		// The mark is renewed, since a process that starts removes all that it finds.
		for idle := false; !idle; idle = h.becomesIdle(engine.WakeBudget) {
			h.mark(h.engine.MarkBusy)
		}
		// A wake that could not be posted is open work too, so the next process should sweep.
		if !h.waker.lost.Load() {
			h.mark(h.engine.MarkIdle)
		}
		if h.marking.free(); h.waker.busy() {
			h.markWhileBusy()
		}
	}()
}

func (h *Host) becomesIdle(within time.Duration) bool {
	lastBusy := time.Now()
	return wait.PollUntilContextTimeout(context.Background(), busyPoll, within, true, func(context.Context) (bool, error) {
		if h.waker.busy() {
			lastBusy = time.Now()
			return false, nil
		}
		return time.Since(lastBusy) > busyLinger || h.running.Err() != nil, nil
	}) == nil
}

func (h *Host) mark(write func(ctx context.Context, process string) error) {
	ctx, cancel := context.WithTimeout(context.Background(), markTimeout)
	defer cancel()
	h.warnOf("cannot note whether this process has work open", write(ctx, h.process))
}
