package batch

import (
	"fmt"
	"time"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/state"
)

// Removal is a deletion, an eviction or a notice that is due.
type Removal struct {
	ID state.ObjectID
	// Counts is false once a notice has been counted in its place.
	Counts  bool
	Verb    functions.Verb
	Summary string
}

// Outlook is what the brake would make of a run's removals. Scripts read it as JSON, so fields may only be added.
type Outlook struct {
	// Due counts the removals, and Limit is the function's.
	Due   int    `json:"due"`
	Limit string `json:"limit"`
	// BrakedAt is set if the brake is on already.
	BrakedAt time.Time `json:"brakedAt,omitzero"`
	// Stopped says that some of the removals would not be made without an approval.
	Stopped bool `json:"stopped"`
}

// Outlook judges the removals of a preview against a function's ledger.
func (r Result) Outlook(f *loaded.Function, ledger state.Ledger, now time.Time) Outlook {
	outlook := Outlook{Due: len(r.Removals), Limit: f.MaxRemovals.String()}
	braked := f.IsBraked(ledger)
	if braked {
		outlook.BrakedAt = ledger.BrakedAt
	}
	var counted []state.ObjectID
	for _, removal := range r.Removals {
		outlook.Stopped = outlook.Stopped || braked && !ledger.Approves(removal.ID, now)
		if removal.Counts {
			counted = append(counted, removal.ID)
		}
	}
	outlook.Stopped = outlook.Stopped || !ledger.Fits(counted, f.MaxRemovals, now)
	return outlook
}

// Line says what stands in the removals' way, and is empty if nothing does.
func (o Outlook) Line(f *loaded.Function) string {
	since := o.BrakedAt.Format(time.RFC3339)
	switch {
	case !o.BrakedAt.IsZero() && o.Stopped:
		return fmt.Sprintf("Braked since %s, with %d to remove. If that is a mistake, correct it. If not, run %s", since, o.Due, f.Command("approve"))
	case !o.BrakedAt.IsZero():
		return fmt.Sprintf("Braked since %s. A sweep that finds no removal due lifts that, and so does %s", since, f.Command("approve"))
	case o.Stopped:
		return fmt.Sprintf("This would trip the brake: %d to remove, and the limit is %s in any ten minutes, with those made lately. "+
			"None would be removed without %s", o.Due, o.Limit, f.Command("approve"))
	}
	return ""
}

// IDs returns those of the removals of some objects.
func (r Result) IDs(refs []functions.Ref) (ids []state.ObjectID) {
	for _, ref := range refs {
		ids = append(ids, r.Removals[ref].ID)
	}
	return ids
}
