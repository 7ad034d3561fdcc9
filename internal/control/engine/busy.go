package engine

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/clusterfn/clusterfn/internal/control/state"
)

// A wake dies with its process. So a process keeps a mark in the function's ConfigMap while it has wakes
// open, and one that starts and finds a mark sweeps. Each has a key of its own, so that a process that
// runs out of work cannot remove the mark of one that has not.
const busyPrefix = "busy."

// handedOverKey holds State.HandedOver. After a move to Knative, it counts as a mark.
const handedOverKey = "handedOver"

// MarkBusy stores that a process has wakes open. The time is only for people to read.
func (e *Engine) MarkBusy(ctx context.Context, process string) error {
	return e.store.ApplyKey(ctx, "clusterfn-"+process, busyPrefix+process, e.Now().UTC().Format(time.RFC3339))
}

// MarkIdle removes that mark.
func (e *Engine) MarkIdle(ctx context.Context, process string) error {
	return e.store.Remove(ctx, busyPrefix+process)
}

// Resume is the start of a process under Knative. It posts a sweep if another process has left a mark. That process
// may still be alive, in which case the sweep does no harm, and it will mark itself again.
func (e *Engine) Resume(ctx context.Context, process string) error {
	stored, keys, err := e.store.ReadWithKeys(ctx)
	if err == nil {
		err = e.noteMode(ctx, stored)
	}
	if err != nil {
		return err
	}
	others := slices.DeleteFunc(keys, func(key string) bool {
		return !strings.HasPrefix(key, busyPrefix) && key != handedOverKey || key == busyPrefix+process
	})
	if len(others) == 0 {
		return nil
	}
	// Mark first, so that there is a mark at all times until the work is done.
	if err = e.MarkBusy(ctx, process); err == nil {
		err = e.store.Remove(ctx, others...)
	}
	e.Post(ctx, Wake{Sweep: e.NewSweep(CauseRestart)}, nil)
	return err
}

// noteMode stores a mode that the function was told, for a later version that is told none.
func (e *Engine) noteMode(ctx context.Context, stored state.State) error {
	if !e.function.ModeIsStated {
		return nil
	}
	return e.store.NoteMode(ctx, stored, string(e.function.Mode))
}

// HandOver asks the function's other standalone processes to take up the work that this one leaves open.
func (e *Engine) HandOver(ctx context.Context, process string) error {
	return e.store.Apply(ctx, "clusterfn-handover", state.State{HandedOver: process})
}

// TakeOver answers a HandOver with a sweep.
func (e *Engine) TakeOver(ctx context.Context) error {
	defer e.Post(ctx, Wake{Sweep: e.NewSweep(CauseHandover)}, nil) // After the removal, so that it covers a later HandOver too.
	return e.store.Remove(ctx, handedOverKey)
}
