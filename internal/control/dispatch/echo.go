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

// echoes tells the events of a function's own writes from all others. The key that wrote has decided on the result
// already, so such an event brings it no pass. To forget a write costs only that pass.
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

// echo is a write whose event has yet to come.
type echo struct {
	Version string
	Child   bool
	writer  functions.Ref
	expires time.Time
}

var seed = maphash.MakeSeed()

func hashOf(ref functions.Ref) uint64 { return maphash.Comparable(seed, ref) }

func (e *echoes) claim(target functions.Ref) {
	if e.claims == nil {
		e.claims = map[functions.Ref]*claim{}
	}
	e.claims[target] = cmp.Or(e.claims[target], &claim{})
	e.claims[target].writes++
}

// hold reports whether it has kept an event until the passes that write its object are over.
func (e *echoes) hold(origin context.Context, change watch.Change) bool {
	c := e.claims[change.Ref]
	if c == nil || len(c.held) == maxEchoes || change.Action == functions.Deleted {
		return false
	}
	c.held = append(c.held, heldEvent{origin, change})
	return true
}

// release ends a pass's claims, notes what it has stored, and returns the events that were held back.
func (e *echoes) release(writer functions.Ref, claimed []functions.Ref, written []reconcile.Write, now time.Time) (held []heldEvent) {
	for _, write := range written {
		if e.claims[write.Target] != nil {
			earlier := e.pending(write.Target, now)
			e.expected.Put(hashOf(write.Target), append(earlier[max(len(earlier)-maxEchoes, 0):], echo{write.Version, write.Child, writer, now.Add(echoLife)}))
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

// take returns the write that an event may tell of, or nil. Each write explains one event. An event with no
// version is taken for that of the oldest, provided that the object is still as the newest left it.
func (e *echoes) take(change watch.Change, now time.Time) *echo {
	pending := e.pending(change.Ref, now)
	i := slices.IndexFunc(pending, func(write echo) bool { return change.Version == "" || change.Version == write.Version })
	if i < 0 || change.Action == functions.Deleted {
		return nil
	}
	taken := pending[i]
	taken.Version = pending[len(pending)-1].Version
	e.expected.Put(hashOf(change.Ref), append([]echo(nil), pending[i+1:]...))
	return &taken
}

// confirmed reads the object if the event has no version. To guess would swallow a real change after a lost echo.
func (e *echo) confirmed(ctx context.Context, cluster kube.Client, change watch.Change) bool {
	if e == nil || change.Version != "" {
		return e != nil
	}
	live, _ := cluster.Get(ctx, change.Ref) // After an error, the event counts as news.
	return kube.MetaOf(live).ResourceVersion == e.Version
}

func (e *echo) sameWriter(other *echo) bool {
	return e != nil && other != nil && e.writer == other.writer && e.Child == other.Child
}
