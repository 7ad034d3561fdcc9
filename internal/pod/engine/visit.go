package engine

import (
	"cmp"
	"context"
	"sync"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/pod/loaded"
)

// maxRounds bounds how many links of Plan.Then one request follows. A wake takes the rest.
const maxRounds = 16

// visit runs one pass without waiting, and hands what is left to a wake. If the key was requeued
// meanwhile and needs no wake, it is added to the result's follow-up keys.
func (e *Engine) visit(ctx context.Context, key functions.Ref, budget budget, from *listed) result {
	lock := e.locks.tryLock(key, from != nil)
	switch {
	case lock == nil && from != nil && e.Served:
		return e.locks.standingOf(key) // A key that waits is locked nearly all the time, and the summary must count it.
	case lock == nil:
		return result{}
	}
	defer lock.unlock()
	ended := e.runPass(ctx, lock, budget, from)
	requeued := lock.unlock()
	if next, needed := e.successor(ctx, key, Wake{Keys: []events.Key{events.KeyOf(key)}}, ended); needed {
		e.Post(ctx, next, ended.awaited())
	} else if requeued {
		ended.then = append(ended.then, key)
	}
	return ended
}

// visitAll visits keys, and then their follow-up keys, until the budget is spent. It calls tally, if
// there is one, with one result at a time, and returns the first transient error.
func (e *Engine) visitAll(ctx context.Context, keys []functions.Ref, budget budget, tally func(functions.Ref, result)) (fault error) {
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
			ended := e.visit(ctx, keys[i], budget, nil)
			mutex.Lock()
			defer mutex.Unlock()
			further, fault = append(further, ended.then...), cmp.Or(fault, ended.fault)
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

// ours drops duplicates, invalid names, and keys that no chore covers.
func (e *Engine) ours(keys []functions.Ref) (kept []functions.Ref) {
	seen := make(map[functions.Ref]bool, len(keys))
	for _, key := range keys {
		if chore := e.function.Chore(key.Kind); chore != nil && loaded.Covers(chore.Namespaces, key) && !seen[key] {
			if _, usable, _ := events.KeyOf(key).As(key.Kind); usable {
				seen[key], kept = true, append(kept, key)
			}
		}
	}
	return kept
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
