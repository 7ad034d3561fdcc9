package policy

import (
	"context"
	"slices"
	"sync"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/state"
)

// Brake counts each removal in the cluster before it is sent, and stops them all once there are too many. It must be
// the last link, since what it lets pass has been counted.
type Brake struct {
	Function *loaded.Function
	Store    state.Store

	// mutex guards the tally, and keeps this process's own writes to the ledger from conflicting.
	mutex sync.Mutex
	// tally is set while a sweep counts.
	tally *Tally
}

// Review implements Policy.
func (b *Brake) Review(ctx context.Context, p *Proposal) error {
	if !slices.ContainsFunc(p.Changes, func(change Change) bool { return change.counts || !change.noticeEnds.IsZero() }) {
		return nil
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	stored, err := p.State.Get(ctx, b.Store, p.Now)
	if err != nil {
		return err
	}
	ledger := stored.Ledger
	edit := func(ledger *state.Ledger) (edited bool) {
		if b.defers(p, *ledger) {
			return b.foresee(p, ledger)
		}
		return b.count(p, ledger)
	}
	// The edit is tried on what was read first, so that one which changes nothing costs no request.
	if trial := ledger; edit(&trial) {
		ledger, err = b.Store.UpdateLedger(ctx, func(current *state.Ledger) { edit(current) })
		if err != nil {
			return err
		}
		p.State.Learn(ledger)
	}
	if b.defers(p, ledger) {
		p.WithholdAll(Counting)
		return nil
	}
	return p.Sift(func(change *Change) (Cause, error) { return b.judge(p, change, ledger), nil })
}

// defers reports whether a proposal must wait for the end of a sweep.
func (b *Brake) defers(p *Proposal, ledger state.Ledger) bool {
	return b.tally != nil && !b.Function.IsBraked(ledger) && len(b.due(p, ledger)) > 0
}

// due returns the removals of a proposal that must be counted.
func (b *Brake) due(p *Proposal, ledger state.Ledger) (due []state.ObjectID) {
	for _, change := range p.Changes {
		if id := state.IDOf(change.UID); change.Counts() && !ledger.Approves(id, p.Now) && b.Function.MaxRemovals != functions.Unlimited {
			due = append(due, id)
		}
	}
	return due
}

// count is the edit for removals that are about to be sent: it counts all of them, or brakes.
func (b *Brake) count(p *Proposal, ledger *state.Ledger) (edited bool) {
	switch due := b.due(p, *ledger); {
	case len(due) == 0 || b.Function.IsBraked(*ledger):
	case ledger.Fits(due, b.Function.MaxRemovals, p.Now):
		ledger.Count(due, p.Now)
		edited = true
	default:
		ledger.Brake(p.Now)
		edited = true
	}
	for _, change := range p.Changes {
		if change.noticeEnds.After(ledger.NoticesUntil) && b.lets(p, change, *ledger) {
			ledger.NoticesUntil = change.noticeEnds.Add(state.Window).UTC() // With some room, so that the next notice needs no write.
			edited = true
		}
	}
	return edited
}

// foresee is the edit for removals that a sweep has found: it brakes as soon as they cannot all be made.
func (b *Brake) foresee(p *Proposal, ledger *state.Ledger) (edited bool) {
	due := slices.Concat(b.tally.Due, b.due(p, *ledger))
	if ledger.Fits(due, b.Function.MaxRemovals, p.Now) {
		b.tally.Due = slices.Compact(slices.Sorted(slices.Values(due)))
		return false
	}
	ledger.Brake(p.Now)
	return true
}

func (b *Brake) lets(p *Proposal, change Change, ledger state.Ledger) bool {
	return !change.counts || !b.Function.IsBraked(ledger) || ledger.Approves(state.IDOf(change.UID), p.Now)
}

func (b *Brake) judge(p *Proposal, change *Change, ledger state.Ledger) Cause {
	if b.tally != nil && ledger.Approves(state.IDOf(change.UID), p.Now) {
		b.tally.MetApproved = true
	}
	if b.lets(p, *change, ledger) {
		return ""
	}
	if !p.Has(Braked) { // One Warning for a key, which may have thousands of children.
		p.Findings = append(p.Findings, functions.Warn("Braked", "%s is not removed, since more removals were due than the limit of %s in ten minutes. "+
			"If that is a mistake, correct it. If not, run %s", change.Target, b.Function.MaxRemovals, b.Function.Command("approve")))
	}
	return Braked
}
