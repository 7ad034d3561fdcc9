// Package source replaces Knative's sources and Triggers where there is no Knative.
package source

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/cloudevents/sdk-go/v2/event"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/knative"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/watch"
)

// Name is the source attribute of the events made here.
const Name = "clusterfn/local"

// Event returns what a watch's source and Trigger would deliver for a change, if anything.
func Event(w functions.Watch, change functions.Hint) (event.Event, bool) {
	hint, sent := loaded.Sends(w, change)
	return events.FromHint(Name, hint), sent
}

// Start sends an event for each change to a watched object from now on, one at a time for each watch, until ctx ends.
// Like Knative's source, it sends nothing for what exists already. broke is told of each watch that fails. It returns
// once each watch is open or has failed.
func Start(ctx context.Context, cluster kube.Watcher, watches []functions.Watch, send func(event.Event), broke func(error)) (wait func()) {
	// sending is held for reading by each call, so that none runs after wait has returned.
	var sending sync.RWMutex
	unlessStopped := func(do func()) {
		sending.RLock()
		defer sending.RUnlock()
		if ctx.Err() == nil {
			do()
		}
	}
	for _, w := range watches {
		for _, query := range loaded.Queries(w) {
			opening, opened := context.WithCancel(ctx)
			// Each has a hub of its own, since its listener blocks.
			context.AfterFunc(ctx, new(watch.Hub).Subscribe(cluster, query, "", watch.Listener{
				Changed: func(change watch.Change) {
					if e, sent := Event(w, change.Hint); sent {
						unlessStopped(func() { send(e) })
					}
				},
				Synced: opened,
				Broke: func(cause error) {
					unlessStopped(func() { broke(cause) })
					opened()
				},
			}))
			<-opening.Done()
		}
	}
	return func() {
		<-ctx.Done()
		sending.Lock()
		defer sending.Unlock()
	}
}

// Post delivers an event in binary mode, with the retries of the rendered Triggers.
func Post(ctx context.Context, url string, e event.Event) (problem error) {
	retries := wait.Backoff{Duration: 200 * time.Millisecond, Factor: 2, Steps: 4}
	stopped := wait.ExponentialBackoffWithContext(ctx, retries, func(ctx context.Context) (bool, error) {
		var status int
		status, problem = Send(ctx, url, e)
		return status != 0 && status != http.StatusTooManyRequests && status < http.StatusInternalServerError, nil
	})
	if problem == nil {
		return stopped
	}
	return problem
}

var client = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 16, IdleConnTimeout: time.Minute}}

// Send makes one attempt at a delivery. The status is 0 if there was no answer.
func Send(ctx context.Context, url string, e event.Event) (status int, _ error) {
	return knative.Send(ctx, client, url, e)
}
