package dispatch

import (
	"cmp"
	"context"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/keys"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
)

// turnLength is how long a pass goes on writing before the key goes to the back of the queue.
const turnLength = 25 * time.Second

// stepKey makes one pass, which serves the events and the sweep that have asked for the key.
func (q *Queue) stepKey(ctx context.Context, key item, job job) *Parked {
	request := requestFor(job.visits)
	request.Key, request.Deadline = key.Ref, q.Now().Add(turnLength)
	request.Page = cmp.Or(request.Page, job.shared)
	var claimed []functions.Ref
	request.Writing = func(target functions.Ref) {
		q.locked(func() {
			if q.watchesKind(target.Kind) {
				q.echoes.claim(target)
				claimed = append(claimed, target)
			}
		})
	}
	ended := q.reconciler.Run(ctx, request)

	var held []heldEvent
	q.locked(func() {
		held = q.echoes.release(key.Ref, claimed, ended, q.Now())
		if ended.Counted && !q.sweep.postpone(key.Ref, job.visits) {
			ended.Unfinished = true // The sweep has stopped counting meanwhile.
		}
		if !q.noteVisits(job.visits, ended) {
			q.addKeys(job.origin, ended.Then)
		}
	})
	for _, e := range held {
		q.Notify(e.origin, e.Change)
	}
	return q.whenNext(ctx, key, ended)
}

// works reports whether a key may get a pass. Besides a chore's own, that is any object that a sweep may find to be a
// stray child, or to be under a forgotten notice.
func (q *Queue) works(key functions.Ref) bool {
	chore := q.Function.Chore(key.Kind)
	swept := func(list sweepList) bool {
		return list.sort != ofSubjects && kube.Reach([]functions.Query{list.query}, key)
	}
	return kube.CanExist(key) && (chore != nil && keys.InChore(chore, key) || slices.ContainsFunc(q.lists, swept))
}

// whenNext returns what a key waits for after a pass, or nil if it is left to its next event or to the sweep.
func (q *Queue) whenNext(ctx context.Context, key item, ended reconcile.Result) *Parked {
	if ended.Fault != nil || ended.Denied {
		return q.retry(key)
	}
	q.backoff.Forget(key)
	switch {
	case ended.Contested() && !q.End.IsZero():
		return nil
	case ended.Unfinished:
		return &Parked{Due: ended.NotBefore}
	case !q.follows(ctx, key.Ref, ended):
		return nil
	}
	due := q.Now().Add(Recheck)
	for _, deadline := range []time.Time{ended.Wait.Until, q.End} {
		if !deadline.IsZero() && deadline.Before(due) {
			due = deadline
		}
	}
	if soonest := q.Now().Add(shortestWait); due.Before(soonest) {
		due = soonest
	}
	return &Parked{Due: due, Wait: ended.Wait, listed: ended.Versions}
}

// retry returns nil once the retries are used up.
func (q *Queue) retry(failed item) *Parked {
	if q.backoff.NumRequeues(failed) >= q.Retries {
		q.backoff.Forget(failed)
		return nil
	}
	return &Parked{Due: q.Now().Add(q.backoff.When(failed))}
}

// follows reports whether the queue must stay busy for what a pass waits for.
func (q *Queue) follows(ctx context.Context, key functions.Ref, ended reconcile.Result) bool {
	endsBy := func(t time.Time) bool { return !q.End.IsZero() && !t.Before(q.End) }
	wait := ended.Wait
	switch {
	case wait == nil || q.Function.Mode != loaded.Apply || endsBy(q.Now()):
		return false
	case len(wait.Watch) > 0:
		return true
	case wait.Until.IsZero() || endsBy(wait.Until):
		return false
	}
	// Every sweep decides the key again, so the last one before a distant deadline finds it near.
	sweepWillDo := wait.MayBeLate || wait.Until.Sub(q.Now()) > q.Horizon
	return !sweepWillDo || !ended.UnderNotice && !q.sweepLists(ctx, key, ended.Subject)
}

// sweepLists reports whether a sweep would find the key: its object exists, and matches the chore's selector.
func (q *Queue) sweepLists(ctx context.Context, key functions.Ref, subject functions.Object) bool {
	chore := q.Function.Chore(key.Kind)
	if chore == nil {
		return false
	}
	if subject == nil {
		subject, _ = q.Cluster.Get(ctx, key) // The function may not have read it. After an error, a timer is the safe choice.
	}
	object := kube.MetadataOf(subject)
	selector, err := labels.Parse(chore.Selector)
	return object != nil && err == nil && selector.Matches(labels.Set(object.Labels))
}
