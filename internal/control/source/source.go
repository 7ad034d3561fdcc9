// Package source replaces Knative's sources and Triggers where there is no Knative.
package source

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/cloudevents/sdk-go/v2/event"
	cehttp "github.com/cloudevents/sdk-go/v2/protocol/http"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
)

// Name is the source attribute of the events made here.
const Name = "clusterfn/local"

// Event returns what a watch's source and Trigger would deliver for a change, if anything.
func Event(watch functions.Watch, change functions.Hint) (event.Event, bool) {
	if len(watch.Only) > 0 && !slices.Contains(watch.Only, change.Action) {
		return event.Event{}, false
	}
	if !watch.WithObject {
		change.Object = nil
	}
	return events.FromHint(Name, change), true
}

// Queries returns those that together select what a watch asks for.
func Queries(watch functions.Watch) (queries []functions.Query) {
	for _, namespace := range kube.Scopes(watch.Kind, watch.Namespaces) {
		queries = append(queries, kube.ByName(functions.Query{Kind: watch.Kind, Namespace: namespace, Labels: watch.Selector}, watch.Names)...)
	}
	return queries
}

// Start sends an event for each change to a watched object from now on, one at a time for each
// watch, until ctx ends. Like Knative's source, it sends nothing for what exists already.
// The returned function blocks until all watches have stopped.
func Start(ctx context.Context, cluster kube.Watcher, watches []functions.Watch, send func(event.Event), gaps Gaps) (wait func()) {
	var running sync.WaitGroup
	for _, watch := range watches {
		for _, query := range Queries(watch) {
			running.Go(Open(ctx, cluster, query, gaps, func(change functions.Hint) {
				if e, passes := Event(watch, change); passes {
					send(e)
				}
			}))
		}
	}
	return running.Wait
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
	request, err := cehttp.NewHTTPRequestFromEvent(ctx, url, e)
	if err != nil {
		return 0, err
	}
	response, err := client.Do(request)
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusMultipleChoices {
		return response.StatusCode, fmt.Errorf("%s answered %s", url, response.Status)
	}
	return response.StatusCode, nil
}
