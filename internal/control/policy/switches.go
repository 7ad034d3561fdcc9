package policy

import (
	"context"

	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/state"
)

// ReportMode withholds every change of a function that only reports.
type ReportMode struct {
	Function *loaded.Function
	Store    state.Store
}

// Review implements Policy.
func (r ReportMode) Review(ctx context.Context, p *Proposal) (err error) {
	var stored state.Snapshot
	if len(p.Changes) > 0 && !r.Function.ModeIsStated {
		stored, err = p.State.Get(ctx, r.Store, p.Now)
	}
	if r.Function.ModeGiven(stored.State) == loaded.Report {
		p.WithholdAll(InReportMode)
	}
	return err
}

// Pause withholds every change while a person has paused the function.
type Pause struct{ Store state.Store }

// Review implements Policy.
func (pause Pause) Review(ctx context.Context, p *Proposal) error {
	if len(p.Changes) == 0 {
		return nil
	}
	stored, err := p.State.Get(ctx, pause.Store, p.Now)
	if stored.IsPaused() {
		p.WithholdAll(Paused)
	}
	return err
}

// Reviewed holds a run to what a person has reviewed: a saved plan, or a selection. It is asked about each change, as
// people see it. If it refuses one that is not independent, it withholds all, so that no plan is left half done.
type Reviewed func(p *Proposal, change Change) (allowed bool)

// Review implements Policy.
func (allows Reviewed) Review(_ context.Context, p *Proposal) error {
	whole := true
	err := p.Sift(func(change *Change) (Cause, error) {
		shown := *change
		shown.Change = p.Shown(change.Change)
		if allows(p, shown) {
			return "", nil
		}
		whole = change.Independent
		return Unreviewed, nil
	})
	if !whole {
		p.WithholdAll(Unreviewed)
	}
	return err
}
