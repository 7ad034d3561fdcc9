package dispatch

import (
	"time"

	"github.com/clusterfn/clusterfn/internal/control/reconcile"
)

const (
	// With crowd keys queued, their passes save requests as those of a sweep do.
	crowd = 50
	// sharedLife is how long keys go on joining a page.
	sharedLife = time.Second
)

// shareReads returns a page for a key that was last asked for at some time, or nil if the queue is short. All of that
// page's reads come later, so none can miss what the key's event has told of.
func (q *Queue) shareReads(askedAt time.Time) *reconcile.Page {
	now := q.Now()
	switch {
	case q.items.Len() < crowd:
		q.shared = nil
	case q.shared == nil || !q.shared.ListedAt.After(askedAt) || now.Sub(q.shared.ListedAt) > sharedLife:
		q.shared = &reconcile.Page{ListedAt: now}
	}
	return q.shared
}
