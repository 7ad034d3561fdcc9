package engine

import (
	"cmp"
	"context"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/pod/loaded"
)

// maxRounds of keys that name further keys are followed in one request.
const maxRounds = 16

// visit runs one pass without waiting, and hands what is left to a wake. If the key was asked for
// meanwhile, it is among the result's further keys.
func (e *Engine) visit(ctx context.Context, key functions.Ref, budget budget, from *listed) result {
	claim := e.keys.claim(key)
	if claim == nil {
		return result{}
	}
	ended := e.runPass(ctx, key, budget, from)
	asked := claim.release()
	if next, needed := e.successor(Wake{Keys: []events.Key{events.KeyOf(key)}}, ended); needed {
		e.Post(next, ended.awaited())
	} else if asked {
		ended.then = append(ended.then, key)
	}
	return ended
}

// visitAll visits keys and those that they name, until the budget is spent. It tells tally, if
// there is one, of each result in turn, and returns the first passing fault.
func (e *Engine) visitAll(ctx context.Context, keys []functions.Ref, budget budget, tally func(functions.Ref, result)) (fault error) {
	var mutex sync.Mutex
	for round := 0; ; round++ {
		if keys = e.ours(keys); len(keys) == 0 {
			return fault
		}
		if round == maxRounds || len(keys) > maxWakeKeys || round > 0 && budget.spent(ctx) {
			e.postKeys(keys)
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

// inParallel starts jobs in order until the budget is spent, at least one, and waits for them.
func (e *Engine) inParallel(ctx context.Context, count int, budget budget, job func(int)) (started int) {
	if count == 1 {
		job(0)
		return 1
	}
	var jobs errgroup.Group
	jobs.SetLimit(e.function.Parallelism)
	for ; started < count && (started == 0 || !budget.spent(ctx)); started++ {
		i := started
		jobs.Go(func() error { job(i); return nil })
	}
	_ = jobs.Wait()
	return started
}

// ours drops repeats, and keys that no chore covers.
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

func (e *Engine) postKeys(keys []functions.Ref) {
	if len(keys) > maxWakeKeys {
		e.Post(Wake{Sweep: e.NewSweep(CauseBacklog)}, nil)
		return
	}
	var wake Wake
	for _, key := range keys {
		wake.Keys = append(wake.Keys, events.KeyOf(key))
	}
	e.Post(wake, nil)
}
