package engine

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
)

// When a namespace is created or deleted, Knative replaces the pod of a source that watches all
// namespaces, and the events of that moment can be lost. Nothing tells the function when the roll is
// over, so it sweeps every rollPause until rollTime has passed.
const (
	rollPause = 10 * time.Second
	rollTime  = 25 * time.Second
)

// rollWindow is when the latest roll that this process knows of is taken to be over.
type rollWindow struct {
	mutex sync.Mutex
	ends  time.Time
}

// extend ignores a time further off than any of ours, since it may come from a forged wake.
func (w *rollWindow) extend(ends, now time.Time) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if ends.After(w.ends) && !ends.After(now.Add(rollTime+time.Second)) {
		w.ends = ends
	}
}

func (w *rollWindow) end() time.Time {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.ends
}

func (e *Engine) sweepAfterRoll(ctx context.Context, notice *events.Notice) {
	watch := loaded.NamespaceWatch()
	if _, isNamespace, _ := notice.Key.As(watch.Kind); !isNamespace || !slices.Contains(watch.Only, notice.Action) || !e.Served || !e.function.SourceRolls() {
		return
	}
	e.roll.extend(e.Now().Add(rollTime), e.Now())
	e.Post(ctx, e.rollWake(), nil)
}

func (e *Engine) rollWake() Wake {
	wake := Wake{Sweep: e.NewSweep(CauseRoll), NotBefore: e.Now().Add(rollPause)}
	wake.Sweep.RollEnds = e.roll.end()
	return wake
}
