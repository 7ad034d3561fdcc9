package dispatch

import (
	"context"
	"time"

	"github.com/clusterfn/clusterfn/internal/control/reconcile"
)

// The Events of changes give way to further work, within these limits. A crash loses those that wait.
const (
	longestUnsent = 5 * time.Second
	maxUnsent     = 500
)

// flushing says when the outbox gets a turn.
type flushing struct {
	due       bool
	stopTimer func()
}

// endTurn sees to the Events that the turn has left in the outbox.
func (q *Queue) endTurn() {
	q.turns--
	switch unsent := q.reconciler.Outbox.Waiting(); {
	case unsent == 0:
	case unsent >= maxUnsent || q.turns == 0 && !q.hasWork():
		q.flush.due = true
	case q.flush.stopTimer == nil:
		q.flush.stopTimer = q.AfterFunc(longestUnsent, q.askForFlush)
	}
	q.hire()
}

func (q *Queue) askForFlush() {
	q.locked(func() {
		q.flush.due = true
		q.hire()
	})
}

// stepFlush sends the outbox's Events if that is due, and reports whether it was.
func (q *Queue) stepFlush(ctx context.Context) bool {
	var taken flushing
	q.locked(func() {
		if q.flush.due {
			taken, q.flush = q.flush, flushing{}
			q.turns++
			q.hire()
		}
	})
	if !taken.due {
		return false
	}
	if taken.stopTimer != nil {
		taken.stopTimer()
	}
	ctx, cancel := q.WithTimeout(ctx, reconcile.LongestPass)
	defer cancel()
	q.reconciler.Outbox.Flush(ctx)
	q.locked(q.endTurn)
	return true
}
