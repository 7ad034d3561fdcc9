package engine

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
)

// maxRounds bounds how many links of Plan.Then one request follows. A wake takes the rest.
const maxRounds = 16

// runPass makes a pass over the key that is locked. The request has what a sweep knows, or is empty.
func (e *Engine) runPass(ctx context.Context, lock *keyLock, budget budget, request reconcile.Request) reconcile.Result {
	e.locks.passes.Add(1)
	defer e.locks.passes.Add(-1)
	request.Key, request.Deadline, request.Effects = lock.key, budget.deadline, budget.inWake
	if e.worksInWakes(lock.key) { // The chore must allow this, since such a decision still sees the pass's outcomes.
		request.BeforeFreshDecision = lock.dropRequeue
	}
	ended := e.reconciler.Run(ctx, request)
	if ended.Counted && !e.counted.add(countedKey{events.KeyOf(lock.key), request.Sweeping && request.Subject != nil}) {
		ended.Unfinished = true // The sweep has stopped counting meanwhile.
	}
	return ended
}

// visit runs one pass without waiting, and hands what is left to a wake. If the key was requeued
// meanwhile and needs no wake, it is added to the result's follow-up keys.
func (e *Engine) visit(ctx context.Context, key functions.Ref, budget budget, request reconcile.Request) reconcile.Result {
	lock := e.locks.tryLock(key, request.Sweeping)
	switch {
	case lock == nil && request.Sweeping && e.Served:
		return e.locks.standingOf(key) // A key that waits is locked nearly all the time, and the summary must count it.
	case lock == nil:
		return reconcile.Result{}
	}
	defer lock.unlock()
	ended := e.runPass(ctx, lock, budget, request)
	requeued := lock.unlock()
	if next, needed := e.successor(ctx, key, Wake{Keys: []events.Key{events.KeyOf(key)}}, ended); needed {
		e.Post(ctx, next, awaited(ended))
	} else if requeued {
		ended.Then = append(ended.Then, key)
	}
	return ended
}

// awaited is what the next wake will wait for. It is nil while there is work to do first.
func awaited(ended reconcile.Result) *functions.Wait {
	if ended.Unfinished || ended.Denied {
		return nil
	}
	return ended.Wait
}

// visitAll visits keys, and then their follow-up keys, until the budget is spent. It calls tally, if
// there is one, with one result at a time, and returns the first transient error.
func (e *Engine) visitAll(ctx context.Context, keys []functions.Ref, budget budget, tally func(functions.Ref, reconcile.Result)) (fault error) {
	var mutex sync.Mutex
	for round := 0; ; round++ {
		if keys = e.ours(keys); len(keys) == 0 {
			return fault
		}
		if round == maxRounds || len(keys) > maxWakeKeys || round > 0 && budget.spent(ctx) {
			e.postKeys(ctx, keys)
			return fault
		}
		var further []functions.Ref
		started := e.inParallel(ctx, len(keys), budget, func(i int) {
			ended := e.visit(ctx, keys[i], budget, reconcile.Request{})
			mutex.Lock()
			defer mutex.Unlock()
			further, fault = append(further, ended.Then...), cmp.Or(fault, ended.Fault)
			if tally != nil {
				tally(keys[i], ended)
			}
		})
		keys = append(keys[started:], further...)
	}
}

// inParallel starts jobs in order until the budget is spent, and waits for them. It always starts the first.
func (e *Engine) inParallel(ctx context.Context, count int, budget budget, job func(int)) (started int) {
	if count == 1 {
		job(0)
		return 1
	}
	// Workers last for all the jobs, since a goroutine for each would have to grow its stack anew.
	var workers sync.WaitGroup
	next := make(chan int)
	for range min(count, e.function.Parallelism) {
		workers.Go(func() {
			for i := range next {
				job(i)
			}
		})
	}
	for ; started < count && (started == 0 || !budget.spent(ctx)); started++ {
		next <- started
	}
	close(next)
	workers.Wait()
	return started
}

// ours drops duplicates, invalid names, and keys that the function does not work on.
func (e *Engine) ours(keys []functions.Ref) (kept []functions.Ref) {
	seen := make(map[functions.Ref]bool, len(keys))
	for _, key := range keys {
		if e.works(key) && !seen[key] {
			if _, usable, _ := events.KeyOf(key).As(key.Kind); usable {
				seen[key], kept = true, append(kept, key)
			}
		}
	}
	return kept
}

// works reports whether a key may get a pass. Besides a chore's own, that is any object that a sweep may find
// to be a stray child, or to be under a forgotten notice.
func (e *Engine) works(key functions.Ref) bool {
	if chore := e.function.Chore(key.Kind); chore != nil && chore.Covers(key) {
		return true
	}
	return slices.ContainsFunc(e.lists, func(list sweepList) bool {
		return list.sort != ofSubjects && kube.Reach([]functions.Query{list.query}, key)
	})
}

// resolve returns the keys of a wake, with their kinds.
func (e *Engine) resolve(named []events.Key) (keys []functions.Ref, _ error) {
	for _, key := range named {
		for _, list := range e.lists {
			ref, ours, err := key.As(list.query.Kind)
			if err != nil {
				return nil, err
			}
			if ours {
				keys = append(keys, ref)
				break
			}
		}
	}
	return keys, nil
}

func (e *Engine) postKeys(ctx context.Context, keys []functions.Ref) {
	if len(keys) > maxWakeKeys {
		e.Post(ctx, Wake{Sweep: e.NewSweep(CauseBacklog)}, nil)
		return
	}
	var wake Wake
	for _, key := range keys {
		wake.Keys = append(wake.Keys, events.KeyOf(key))
	}
	e.Post(ctx, wake, nil)
}
