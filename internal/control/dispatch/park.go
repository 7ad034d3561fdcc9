package dispatch

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/activity"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
	"github.com/clusterfn/clusterfn/internal/control/watch"
)

const (
	// Recheck is the longest that a key waits without a pass, since a decision reads more than it watches.
	Recheck = 25 * time.Second
	// shortestWait keeps a deadline in the past from causing a busy loop.
	shortestWait = 20 * time.Millisecond
	// maxUnseen changes are kept during a pass. After more, the key simply gets another.
	maxUnseen = 64
)

// Parked is an item that gets its next turn at a time, or sooner if a change ends its wait.
type Parked struct {
	Due time.Time
	// Wait is nil for a retry.
	Wait *functions.Wait
	// listed has the version at which the decision listed each query. It has seen all changes up to there.
	listed map[functions.Query]string
	item   item
	event  event
}

// Key is the object that waits.
func (p Parked) Key() functions.Ref { return p.item.Ref }

// parking holds an item's timer and watches. The watches stay open during its next pass, so that they have no gap.
type parking struct {
	parked        *Parked
	stopTimer     func()
	subscriptions map[functions.Query]func()
	// unseen are the changes that came during the pass. Its new wait judges them.
	unseen []watchedChange
}

type watchedChange struct {
	query functions.Query
	watch.Change
}

// Parked lists what waits, in the order of the keys.
func (q *Queue) Parked() (all []Parked) {
	q.locked(func() {
		for _, e := range q.entries {
			if e.parked != nil && !e.running {
				all = append(all, *e.parked)
			}
		}
	})
	slices.SortFunc(all, func(a, b Parked) int {
		return cmp.Or(cmp.Compare(a.item.String(), b.item.String()), cmp.Compare(a.item.action, b.item.action))
	})
	return all
}

// Park takes over what waited in another queue of the function. A sweep starts again from its beginning.
func (q *Queue) Park(all []Parked) {
	q.locked(func() {
		for _, parked := range all {
			if parked.item == (item{}) {
				q.sweep = newSweep(context.Background(), CauseRestart, parked.Due)
			}
			q.park(parked.item, q.entry(parked.item), &parked)
		}
	})
}

// Abandon stops following the keys that wait, since another process has taken them over.
func (q *Queue) Abandon() {
	q.locked(func() {
		for waiting, e := range q.entries {
			if waiting != (item{}) && !e.running {
				q.park(waiting, e, nil)
			}
		}
	})
}

// silence ends every timer and watch, and keeps the entries as a sign that work was open.
func (q *Queue) silence() {
	for _, e := range q.entries {
		e.keepWatching(nil)
	}
}

// park replaces what an item waits for. With nil, it forgets the item unless that is queued.
func (q *Queue) park(key item, e *entry, parked *Parked) {
	var queries []functions.Query
	if parked != nil && parked.Wait != nil {
		queries = parked.Wait.Watch
	}
	unseen := e.unseen
	e.parked, e.unseen = parked, nil
	e.keepWatching(queries)
	switch stopping := q.dispatcher.running; {
	case parked == nil && !e.queued:
		delete(q.entries, key)
		return
	case parked == nil:
		return
	case stopping != nil && stopping.Err() != nil:
		e.keepWatching(nil)
		return
	}
	parked.item = key
	for _, query := range queries {
		q.subscribe(key, e, query)
	}
	delay := parked.Due.Sub(q.Now())
	if delay <= 0 || slices.ContainsFunc(unseen, func(change watchedChange) bool { return q.endsWait(e, change) }) {
		q.unpark(key)
		return
	}
	e.stopTimer = q.AfterFunc(delay, func() {
		q.locked(func() {
			if e.parked == parked && !e.running {
				q.unpark(key)
			}
		})
	})
}

func (q *Queue) unpark(key item) {
	switch e := q.entries[key]; {
	case e == nil || e.queued:
	case key.action != "":
		q.addEvent(e.origin, e.parked.event)
	default:
		q.add(key)
	}
}

// keepWatching stops the timer, and the watches on all other queries.
func (p *parking) keepWatching(queries []functions.Query) {
	if p.stopTimer != nil {
		p.stopTimer()
	}
	for query, cancel := range p.subscriptions {
		if !slices.Contains(queries, query) {
			cancel()
			delete(p.subscriptions, query)
		}
	}
}

// subscribe starts from where the decision listed the query. Otherwise a change may come between the decision and
// the watch, so Synced brings one more pass.
func (q *Queue) subscribe(key item, e *entry, query functions.Query) {
	if e.subscriptions[query] != nil {
		return
	}
	if e.subscriptions == nil {
		e.subscriptions = map[functions.Query]func(){}
	}
	origin := e.origin
	var reported sync.Once
	e.subscriptions[query] = q.dispatcher.watches.Subscribe(q.Watcher, query, e.parked.listed[query], watch.Listener{
		Changed: func(change watch.Change) { q.locked(func() { q.watched(key, watchedChange{query, change}) }) },
		Synced:  func() { q.locked(func() { q.unpark(key) }) },
		Broke:   func(cause error) { reported.Do(func() { q.trouble(origin, key.Ref, cause) }) },
	})
}

func (q *Queue) watched(key item, change watchedChange) {
	switch e := q.entries[key]; {
	case e == nil || e.queued:
	case e.running && len(e.unseen) < maxUnseen:
		e.unseen = append(e.unseen, change)
	case e.running || q.endsWait(e, change):
		q.add(key)
	}
}

// endsWait takes a filter that panics to say yes, since one pass too many is safer than a missed change.
func (q *Queue) endsWait(e *entry, change watchedChange) bool {
	if e.subscriptions[change.query] == nil || kube.NoLater(change.Version, e.parked.listed[change.query]) {
		return false
	}
	matters, err := Matters(e.parked.Wait, change.Hint)
	if err != nil {
		q.trouble(e.origin, e.parked.Key(), fmt.Errorf("in Wait.Matters for %s: %w", change.Ref, err))
	}
	return matters || err != nil
}

// Matters asks a wait's filter, if it has one.
func Matters(wait *functions.Wait, change functions.Hint) (_ bool, err error) {
	defer reconcile.Recover(&err)
	return wait.Matters == nil || wait.Matters(change), nil
}

func (q *Queue) trouble(ctx context.Context, key functions.Ref, err error) {
	q.Observe(ctx, activity.Record{Type: activity.Trouble, Key: key, Err: err})
}
