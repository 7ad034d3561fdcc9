package batch

import (
	"maps"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
)

// Outcome says in one word what became of an object.
type Outcome string

// An object has the first of these that fits.
const (
	Failed Outcome = "failed"
	// Withheld is for a change that a pause, a saved plan or a selection ruled out.
	Withheld Outcome = "withheld"
	Held     Outcome = "held"
	Waiting  Outcome = "waiting"
	// Unfinished is for an object that an interrupted run did not reach, or did not finish.
	Unfinished Outcome = "unfinished"
	Done       Outcome = "changed"
	// Skipped is for an object with nothing to do.
	Skipped Outcome = "skipped"
)

// Fate is what became of one object: a key, or the target of a change.
type Fate struct {
	Ref     functions.Ref `json:"-"`
	Object  string        `json:"object"`
	Outcome Outcome       `json:"outcome"`
	Reason  string        `json:"reason,omitempty"`
	Detail  string        `json:"detail,omitempty"`
	// Changed says that something was changed in it or for it, whatever the outcome.
	Changed bool `json:"changed"`
}

func (r Result) fates() []Fate {
	all := maps.Clone(r.Visited)
	for _, refs := range [][]functions.Ref{Sorted(r.Changes), Sorted(r.Withheld), Sorted(r.Failures), Sorted(r.Findings), Sorted(r.Waits)} {
		for _, ref := range refs {
			all[ref] = true
		}
	}
	for ref, expected := range r.Expected {
		if expected {
			all[ref] = true
		}
	}
	delete(all, functions.Everything())
	fates := make([]Fate, 0, len(all))
	for _, ref := range Sorted(all) {
		fates = append(fates, r.FateOf(ref))
	}
	return fates
}

// FateOf says what became of an object.
func (r Result) FateOf(ref functions.Ref) Fate {
	fate := Fate{Ref: ref, Object: ref.String(), Changed: r.Changes[ref] != nil || r.Worked[ref]}
	hold, held := reconcile.Hold(r.Findings[ref])
	wait, waits := r.Waits[ref]
	switch {
	case r.Failures[ref] != nil:
		fate.Outcome, fate.Detail = Failed, r.Failures[ref].Error()
	case r.Withheld[ref] != "":
		fate.Outcome, fate.Reason = Withheld, r.Withheld[ref]
	case held:
		fate.Outcome, fate.Reason, fate.Detail = Held, hold.Reason, hold.Message
	case waits:
		fate.Outcome, fate.Reason = Waiting, "for "+wait
	case r.Expected[ref] && !r.Visited[ref] && (r.Worked[ref] || !fate.Changed):
		fate.Outcome = Unfinished
	case fate.Changed:
		fate.Outcome = Done
	default:
		fate.Outcome, fate.Reason, fate.Detail = Skipped, r.Idle[ref].Reason, r.Idle[ref].Detail
	}
	return fate
}
