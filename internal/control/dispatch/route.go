package dispatch

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
	"github.com/clusterfn/clusterfn/internal/control/scratch"
	"github.com/clusterfn/clusterfn/internal/control/watch"
)

// Past either limit on what is queued, events are dropped, and a sweep does their work.
const (
	maxBacklog      = 1000
	maxPayloadBytes = 8 << 20
)

// event is a change that waits to be routed.
type event struct {
	watch.Change
	// echo is set if it may tell of the function's own write.
	echo *echo
}

// Notify routes an event to keys, and reports whether that has left any work. It makes no request: a route that
// needs to read is left to a worker, so that one slow function keeps no event from the others.
func (q *Queue) Notify(origin context.Context, change watch.Change) (queued bool) {
	if !slices.ContainsFunc(q.Function.Routed, func(w functions.Watch) bool { return loaded.AsksFor(w, change.Hint) }) {
		return false
	}
	e := event{Change: change}
	q.locked(func() {
		queued = q.echoes.hold(origin, change)
		if !queued {
			e.echo = q.echoes.take(change, q.Now())
		}
	})
	if queued {
		return true
	}
	cluster := &offline{}
	keys, err := q.route(origin, cluster, e)
	if err == nil && !cluster.asked.Load() {
		return q.admit(origin, change.Ref, keys)
	}
	q.locked(func() { q.addEvent(origin, e) })
	return true
}

func (q *Queue) addEvent(origin context.Context, e event) {
	if q.items.Len() >= maxBacklog || q.payloadBytes+len(e.Object) > maxPayloadBytes {
		q.askForSweep(origin, CauseBacklog)
		return
	}
	key := item{e.Ref, e.Action}
	if earlier := q.entries[key]; earlier != nil && earlier.queued && earlier.event.echo == nil {
		e.echo = nil // It now stands for the earlier event too.
	}
	added := q.add(key)
	q.payloadBytes += len(e.Object) - len(added.event.Object)
	added.origin, added.event = origin, e
}

// stepEvent routes an event whose route reads the cluster.
func (q *Queue) stepEvent(ctx context.Context, key item, job job) *Parked {
	keys, err := q.route(ctx, q.Cluster, job.event)
	if kube.Transient(err) {
		parked := q.retry(key)
		if parked != nil {
			parked.event = job.event
			return parked
		}
	}
	q.backoff.Forget(key)
	if err != nil {
		q.trouble(ctx, key.Ref, fmt.Errorf("cannot route the event, so it is left to the sweep: %w", err))
		return nil
	}
	q.admit(job.origin, key.Ref, keys)
	return nil
}

// route asks every watch on the event's kind, since an event does not say which watch produced it.
func (q *Queue) route(ctx context.Context, cluster kube.Client, e event) (keys []functions.Ref, err error) {
	defer reconcile.Recover(&err)
	isEcho := e.echo.confirmed(ctx, cluster, e.Change)
	_, hurried := cluster.(*offline)
	pads := scratch.Pads{Process: &q.reconciler.Scratch, Hurried: hurried}
	for _, w := range q.Function.Routed {
		switch {
		case !loaded.AsksFor(w, e.Hint) || isEcho && e.echo.Child && w.OfChildren:
		case w.Route == nil:
			keys = append(keys, e.Ref)
		default:
			routed, err := w.Route(ctx, reconcile.NewRouteView(cluster, q.Now, e.Ref, pads), e.Hint)
			if err != nil {
				return nil, err
			}
			keys = append(keys, routed...)
		}
	}
	return slices.DeleteFunc(keys, func(key functions.Ref) bool {
		return key != functions.Everything() && (!q.works(key) || isEcho && slices.Contains(e.echo.informed, key))
	}), nil
}

// admit queues the keys that an event has led to.
func (q *Queue) admit(origin context.Context, changed functions.Ref, keys []functions.Ref) (queued bool) {
	if len(keys) == 0 {
		return false
	}
	q.locked(func() {
		if slices.Contains(keys, functions.Everything()) {
			q.askForSweep(origin, changed.String())
		}
		if q.items.Len()+len(keys) > maxBacklog {
			q.askForSweep(origin, CauseBacklog)
		} else {
			q.addKeys(origin, keys)
		}
	})
	return true
}

func (q *Queue) watchesKind(kind functions.Kind) bool {
	return slices.ContainsFunc(q.Function.Routed, func(w functions.Watch) bool { return w.Kind == kind })
}

// offline is a cluster that only notes that it was asked.
type offline struct {
	kube.Discard
	asked atomic.Bool
}

func (o *offline) Get(context.Context, functions.Ref) (functions.Object, error) {
	o.asked.Store(true)
	return nil, kube.ErrUnreachable
}

func (o *offline) List(context.Context, functions.Query, string) (kube.Page, error) {
	o.asked.Store(true)
	return kube.Page{}, kube.ErrUnreachable
}
