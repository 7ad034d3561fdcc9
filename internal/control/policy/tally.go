package policy

import (
	"context"
	"time"

	"github.com/clusterfn/clusterfn/internal/control/state"
)

// Tally is what a sweep has learnt of removals so far.
type Tally struct {
	// Due are the removals that wait for the sweep's end. They fit the limit, so they are never many.
	Due []state.ObjectID
	// BrakedAt, ApprovedAt and NoticesUntil are from the ledger at the sweep's start. The sweep can clear only those.
	BrakedAt     time.Time
	ApprovedAt   time.Time
	NoticesUntil time.Time
	// MetApproved and MetNotice say that an approved removal was due, and that an object had a notice.
	MetApproved bool
	MetNotice   bool
	// Unsure says that a removal was braked, or that a failure or a pause may have hidden one.
	Unsure bool
}

// NewTally returns the tally of a sweep that starts.
func NewTally(ledger state.Ledger) Tally {
	tally := Tally{BrakedAt: ledger.BrakedAt, NoticesUntil: ledger.NoticesUntil}
	if len(ledger.Approval.Objects) > 0 {
		tally.ApprovedAt = ledger.Approval.At
	}
	return tally
}

// CountInto withholds every plan that has a removal to count, and adds that to the tally, until stop is called. That
// holds for the passes that events bring as well, or they would make some of the removals that the sweep is counting.
func (c Chain) CountInto(tally *Tally) (stop func()) {
	set := func(tally *Tally) {
		for _, link := range c {
			if brake, counts := link.(*Brake); counts {
				brake.mutex.Lock()
				brake.tally = tally
				brake.mutex.Unlock()
			}
		}
	}
	set(tally)
	return func() { set(nil) }
}

// Conclude clears from the ledger what a whole sweep has shown to be over: the brake if nothing was due, an approval
// that is used up, and the need to look for notices.
func (tally *Tally) Conclude(ctx context.Context, store state.Store, now time.Time) error {
	lift := !tally.BrakedAt.IsZero() && len(tally.Due) == 0
	usedUp := !tally.ApprovedAt.IsZero() && !tally.MetApproved
	noNotices := !tally.NoticesUntil.IsZero() && tally.NoticesUntil.Before(now) && !tally.MetNotice
	if tally.Unsure || !lift && !usedUp && !noNotices {
		return nil
	}
	_, err := store.UpdateLedger(ctx, func(ledger *state.Ledger) {
		if lift && ledger.BrakedAt.Equal(tally.BrakedAt) {
			ledger.Lift()
		}
		if usedUp && ledger.Approval.At.Equal(tally.ApprovedAt) {
			ledger.Approval.Objects = nil
		}
		if noNotices && ledger.NoticesUntil.Equal(tally.NoticesUntil) {
			ledger.NoticesUntil = time.Time{}
		}
	})
	return err
}
