package dispatch

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/watch"
)

// Follow tells of the changes that some watches ask for until ctx ends, and sweeps after each gap. It returns once each
// is open or has failed, so a sweep that starts then misses nothing.
func (q *Queue) Follow(ctx context.Context, watches []functions.Watch, changed func(watch.Change)) {
	var opening sync.WaitGroup
	for _, w := range watches {
		for _, query := range loaded.Queries(w) {
			opening.Go(func() {
				q.followQuery(ctx, query, func(change watch.Change) {
					if hint, sent := loaded.Sends(w, change.Hint); sent {
						changed(watch.Change{Hint: hint, Version: change.Version})
					}
				})
			})
		}
	}
	opening.Wait()
}

func (q *Queue) followQuery(ctx context.Context, query functions.Query, changed func(watch.Change)) {
	opening, opened := context.WithCancel(ctx)
	defer opened()
	var broken atomic.Bool
	endGap := func() {
		if broken.Swap(false) {
			q.brokenWatches.Add(-1)
			q.Sweep(context.Background(), CauseWatch)
		}
		opened()
	}
	beginGap := func(cause error) {
		if ctx.Err() == nil && !broken.Swap(true) {
			q.brokenWatches.Add(1)
			q.trouble(ctx, functions.Everything(), fmt.Errorf("a watch is down, and a sweep follows once it is back: %w", cause))
		}
		opened()
	}
	cancel := q.dispatcher.watches.Subscribe(q.Watcher, query, "", watch.Listener{Changed: changed, Synced: endGap, Broke: beginGap})
	context.AfterFunc(ctx, func() {
		cancel()
		endGap()
	})
	<-opening.Done()
}

// BrokenWatches counts those of Follow that are down.
func (q *Queue) BrokenWatches() int { return int(q.brokenWatches.Load()) }
