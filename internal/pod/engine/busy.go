package engine

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/clusterfn/clusterfn/functions"
)

// A wake dies with its process. So a process keeps a mark in the function's ConfigMap while it has wakes
// open, and one that starts and finds a mark sweeps. Each has a key of its own, so that a process that
// runs out of work cannot remove the mark of one that has not.
const busyPrefix = "busy."

// handedOverKey holds State.HandedOver. After a move to Knative, it counts as a mark.
const handedOverKey = "handedOver"

// busyMarks maps a process's key to the time of its mark, which is only for people to read.
type busyMarks map[string]string

// MarkBusy stores that a process has wakes open.
func (e *Engine) MarkBusy(ctx context.Context, process string) error {
	return applyState(ctx, e.Cluster, e.function, "clusterfn-"+process, busyMarks{busyPrefix + process: e.Now().UTC().Format(time.RFC3339)})
}

// MarkIdle removes that mark.
func (e *Engine) MarkIdle(ctx context.Context, process string) error {
	return removeFromState(ctx, e.Cluster, e.function, busyPrefix+process)
}

// Resume posts a sweep if another process has left a mark. That process may still be alive, in which
// case the sweep does no harm, and it will mark itself again.
func (e *Engine) Resume(ctx context.Context, process string) error {
	stored, err := functions.Get[stateMap[busyMarks]](ctx, NewView(e.Cluster, e.Now), e.function.State())
	if stored == nil {
		return err
	}
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(stored.Data)), func(key string) bool {
		return !strings.HasPrefix(key, busyPrefix) && key != handedOverKey || key == busyPrefix+process
	})
	if len(others) == 0 {
		return nil
	}
	// Mark first, so that there is a mark at all times until the work is done.
	if err = e.MarkBusy(ctx, process); err == nil {
		err = removeFromState(ctx, e.Cluster, e.function, others...)
	}
	e.Post(ctx, Wake{Sweep: e.NewSweep(CauseRestart)}, nil)
	return err
}

// HandOver asks the function's other standalone processes to take up the work that this one leaves open.
func (e *Engine) HandOver(ctx context.Context, process string) error {
	return applyState(ctx, e.Cluster, e.function, "clusterfn-handover", State{HandedOver: process})
}

// TakeOver answers a HandOver with a sweep.
func (e *Engine) TakeOver(ctx context.Context) error {
	defer e.Post(ctx, Wake{Sweep: e.NewSweep(CauseHandover)}, nil) // After the removal, so that it covers a later HandOver too.
	return removeFromState(ctx, e.Cluster, e.function, handedOverKey)
}
