package dispatch

import (
	"cmp"
	"context"
	"hash/maphash"
	"slices"
	"time"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/recent"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
	"github.com/clusterfn/clusterfn/internal/control/watch"
)

const (
	// echoLife is how long the event of a write is expected. One that comes later is taken for news.
	echoLife = 30 * time.Second
	// maxEchoes bounds what is kept for one object: its writes, and the events that are held back.
	maxEchoes = 16
)

// echoes tells the events of a function's own writes from all others. Such an event brings no pass to the
// keys that know of the result anyway. To forget a write costs only those passes.
type echoes struct {
	// claims are the objects that a running pass has written. Their events can come before the write's answer does.
	claims   map[functions.Ref]*claim
	expected recent.Cache[uint64, []echo]
}

type claim struct {
	writes int
	held   []heldEvent
}

type heldEvent struct {
	origin context.Context //nolint:containedctx // It is only read for its values.
	watch.Change
}

// echo is a recent write.
type echo struct {
	reconcile.Write
	// informed is the key that wrote. If the object is gone, that key has yet to decide without it, and informed are
	// those that its pass has asked for, which run after the write anyway.
	informed []functions.Ref
	expires  time.Time
	// heard is set once its event, or that of a later write, has come.
	heard bool
}

var seed = maphash.MakeSeed()

func hashOf(ref functions.Ref) uint64 { return maphash.Comparable(seed, ref) }

func (e *echoes) claim(target functions.Ref) {
	e.claims[target] = cmp.Or(e.claims[target], &claim{})
	e.claims[target].writes++
}

// hold reports whether it has kept an event until the passes that write its object are over.
func (e *echoes) hold(origin context.Context, change watch.Change) bool {
	c := e.claims[change.Ref]
	if c == nil || len(c.held) == maxEchoes {
		return false
	}
	c.held = append(c.held, heldEvent{origin, change})
	return true
}

// release ends a pass's claims, notes what it has stored, and returns the events that were held back.
func (e *echoes) release(writer functions.Ref, claimed []functions.Ref, ended reconcile.Result, now time.Time) (held []heldEvent) {
	for _, write := range ended.Written {
		informed := []functions.Ref{writer}
		if write.Gone() {
			informed = ended.Then
		}
		if e.claims[write.Target] != nil {
			earlier := e.pending(write.Target, now)
			e.expected.Put(hashOf(write.Target), append(earlier[max(len(earlier)-maxEchoes, 0):], echo{Write: write, informed: informed, expires: now.Add(echoLife)}))
		}
	}
	for _, target := range claimed {
		c := e.claims[target]
		c.writes--
		if c.writes == 0 {
			held = append(held, c.held...)
			delete(e.claims, target)
		}
	}
	return held
}

func (e *echoes) pending(target functions.Ref, now time.Time) []echo {
	return slices.DeleteFunc(slices.Clone(e.expected.Get(hashOf(target))), func(write echo) bool { return now.After(write.expires) })
}

// take returns the write that an event may tell of, or nil. A write explains each event that has its version. One with
// no version is taken for that of the oldest unheard write, provided that the object is still as the newest left it.
func (e *echoes) take(change watch.Change, now time.Time) *echo {
	pending := e.pending(change.Ref, now)
	i := slices.IndexFunc(pending, func(write echo) bool {
		if write.Gone() || change.Version == "" {
			return !write.heard && write.Gone() == (change.Action == functions.Deleted)
		}
		return change.Version == write.Version && change.Action != functions.Deleted
	})
	if i < 0 {
		return nil
	}
	for earlier := range i + 1 {
		pending[earlier].heard = true
	}
	e.expected.Put(hashOf(change.Ref), pending)
	taken := pending[i]
	taken.Version = pending[len(pending)-1].Version
	return &taken
}

// confirmed reads the object if the event has no version. To guess would swallow a real change after a lost echo.
func (e *echo) confirmed(ctx context.Context, cluster kube.Client, change watch.Change) bool {
	if e == nil || change.Version != "" {
		return e != nil
	}
	live, err := cluster.Get(ctx, change.Ref)
	return err == nil && kube.MetaOf(live).ResourceVersion == e.Version
}

// Wrote reports whether the function has written an object lately.
func (q *Queue) Wrote(target functions.Ref) (wrote bool) {
	q.locked(func() { wrote = q.echoes.claims[target] != nil || len(q.echoes.pending(target, q.Now())) > 0 })
	return wrote
}
