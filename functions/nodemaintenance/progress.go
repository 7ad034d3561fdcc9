package nodemaintenance

import (
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
)

// progressLag is how far the count of pods left may fall behind while pods leave faster than it is written.
const progressLag = time.Second

// progressCanWait reports whether this pass has just written the status, and the only news is that more
// pods have left since. A sweep writes even that, so that it leaves nothing for the next.
func (j job) progressCanWait(next report) bool {
	r, stored := j.request, j.request.Status.Drain
	written := j.view.Outcome(functions.VerbPatchStatus, refOf(r))
	if !written.Tried || written.Refusal != nil || j.view.Sweeping() || r.Phase() != api.Draining || stored == nil {
		return false
	}
	onlyDepartures := stored.EvictionPods == next.drain.EvictionPods && len(stored.WaitForEviction) > len(next.drain.WaitForEviction)
	return onlyDepartures && len(next.stalls)+len(storedStall(r)) == 0
}

// untilAllLeft changes a wait on pods so that it sleeps through the departures of all terminating pods but
// the last, for at most progressLag.
func (j job) untilAllLeft(wait *functions.Wait, toEvict []*pod) *functions.Wait {
	if due := j.now.Add(progressLag); wait.Until.IsZero() || due.Before(wait.Until) {
		wait.Until = due
	}
	leaving, matters := sets.New[types.UID](), wait.Matters
	for _, p := range toEvict {
		if p.terminating() {
			leaving.Insert(p.UID)
		}
	}
	wait.Matters = func(hint functions.Hint) bool {
		p, _ := functions.Decode[pod](hint.Object)
		if p == nil || !p.terminating() {
			return matters(hint)
		}
		if hint.Action == functions.Deleted {
			leaving.Delete(p.UID)
		}
		return leaving.Len() == 0
	}
	return wait
}
