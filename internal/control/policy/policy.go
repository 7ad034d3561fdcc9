// Package policy stands between a decision and the API server. Each link of a [Chain] may withhold a plan's
// changes, or put gentler ones in their place, and says why. No link knows who asked for the decision.
package policy

import (
	"context"
	"errors"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/state"
)

// ErrStale says that an object to be removed is no longer as the decision saw it, so the key must be decided again.
var ErrStale = errors.New("an object that the plan rests on has changed")

// Policy is one link of a chain.
type Policy interface {
	// Review edits the proposal. It is called concurrently, for different keys.
	Review(ctx context.Context, proposal *Proposal) error
}

// Chain is policies in order. Each sees only the changes that the earlier ones have left.
type Chain []Policy

// Review implements Policy.
func (c Chain) Review(ctx context.Context, proposal *Proposal) error {
	for _, link := range c {
		if err := link.Review(ctx, proposal); err != nil {
			return err
		}
	}
	return nil
}

// Made tells the links that learn from it of a change that the API server has stored.
func (c Chain) Made(key functions.Ref, change functions.Change, now time.Time) {
	for _, link := range c {
		if loops, learns := link.(*Loops); learns {
			loops.made(key, change, now)
		}
	}
}

// Cause is why a change is withheld.
type Cause string

// The causes. People read the first two.
const (
	InReportMode Cause = "report mode"
	Paused       Cause = "paused"
	Protected    Cause = "protected"
	Early        Cause = "not due yet"
	UnderNotice  Cause = "under notice"
	// Unreviewed is for a change that is outside a saved plan or a selection.
	Unreviewed Cause = "not reviewed"
	Contested  Cause = "contested"
	// Counting is for a plan that must wait until a sweep has counted all removals.
	Counting Cause = "being counted"
	Braked   Cause = "braked"
)

// StopsAll reports whether the cause is one under which the function writes nothing at all.
func (c Cause) StopsAll() bool { return c == InReportMode || c == Paused }

// Change is a change on its way through a chain.
type Change struct {
	functions.Change
	// Planned is the verb that the function asked for. It differs once a link has put another change in its place.
	Planned functions.Verb

	// counts is set for a removal that is not routine, and for the notice that stands for one.
	counts bool
	// noticed says that the removal was counted already, when its notice was given.
	noticed bool
	// noticeEnds is set for a change that gives notice.
	noticeEnds time.Time
}

// Counts reports whether the brake counts the change. A deletion whose notice was counted does not count again.
func (c Change) Counts() bool { return c.counts && !c.noticed }

// Brakeable reports whether an engaged brake stops the change.
func (c Change) Brakeable() bool { return c.counts }

// Withheld is a change that is not to be sent now.
type Withheld struct {
	Change
	Cause Cause
}

// Proposal is what one decision would send, and what the policies have made of it.
type Proposal struct {
	Key functions.Ref
	Now time.Time
	// Changes are those that may still be sent.
	Changes []Change
	// Leaving are all the objects that the plan would remove, even those whose removal has been refused.
	Leaving sets.Set[functions.Ref]
	// Seen are objects that may carry a notice for this key. It is set once Leaving is complete.
	Seen map[functions.Ref]functions.Object
	// Target returns the object of a removal as the decision saw it, or ErrStale.
	Target func(context.Context, functions.Change) (functions.Object, error)
	// Shown returns a change as people see it.
	Shown func(functions.Change) functions.Change
	State *state.Reading

	Withheld []Withheld
	Findings []functions.Finding
	// Wait says when a withheld removal is due. NotBefore is when a contested change may be sent.
	Wait      *functions.Wait
	NotBefore time.Time
}

// Propose replaces the changes with those of a plan.
func (p *Proposal) Propose(planned []functions.Change) {
	p.Changes = nil
	for _, change := range planned {
		p.Changes = append(p.Changes, Change{Change: change, Planned: change.Verb, counts: kube.IsRemoval(change.Verb) && !change.Routine})
	}
}

// Has reports whether a change is withheld for a cause.
func (p *Proposal) Has(cause Cause) bool {
	for _, withheld := range p.Withheld {
		if withheld.Cause == cause {
			return true
		}
	}
	return false
}

// WithholdAll leaves nothing to send.
func (p *Proposal) WithholdAll(cause Cause) {
	for _, change := range p.Changes {
		p.Withheld = append(p.Withheld, Withheld{change, cause})
	}
	p.Changes = nil
}

// Sift lets judge edit each change, or give a cause to withhold it. What is ordered behind a change that is not made
// as planned may rest on it, and so is dropped. Nothing rests on a deletion that is not due yet.
func (p *Proposal) Sift(judge func(*Change) (Cause, error)) error {
	var kept []Change
	for _, change := range p.Changes {
		cause, err := judge(&change)
		if err != nil {
			return err
		}
		if cause == "" {
			kept = append(kept, change)
		} else {
			p.Withheld = append(p.Withheld, Withheld{change, cause})
		}
		asPlanned := cause == "" && change.noticeEnds.IsZero()
		if !asPlanned && !change.Independent && !change.NotBefore.After(p.Now) {
			break
		}
	}
	p.Changes = kept
	return nil
}

// await keeps the earliest deadline.
func (p *Proposal) await(what string, until time.Time) {
	if p.Wait == nil || until.Before(p.Wait.Until) {
		p.Wait = &functions.Wait{For: what, Until: until}
	}
}
