// Package knative has all that exists only because of Knative: it turns CloudEvents into work, keeps the pod alive
// while there is some, and makes up for the events that a source loses or delays.
package knative

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/cloudevents/sdk-go/v2/event"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/dispatch"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/watch"
)

// Knative's kinds.
var (
	Services         = functions.Kind{APIVersion: "serving.knative.dev/v1", Name: "Service", Resource: "services", Namespaced: true}
	Brokers          = functions.Kind{APIVersion: "eventing.knative.dev/v1", Name: "Broker", Resource: "brokers", Namespaced: true}
	Triggers         = functions.Kind{APIVersion: "eventing.knative.dev/v1", Name: "Trigger", Resource: "triggers", Namespaced: true}
	APIServerSources = functions.Kind{APIVersion: "sources.knative.dev/v1", Name: "ApiServerSource", Resource: "apiserversources", Namespaced: true}
	PingSources      = functions.Kind{APIVersion: "sources.knative.dev/v1", Name: "PingSource", Resource: "pingsources", Namespaced: true}
)

const (
	// SourceLabel has an ApiServerSource's name, on its Deployment and its pod.
	SourceLabel = "eventing.knative.dev/sourceName"
	// ProbeExtension makes an event the doctor's probe, and holds its id.
	ProbeExtension = "clusterfnprobe"
	// MemberExtension says which of a group's functions is to confirm a probe.
	MemberExtension = "clusterfnmember"
)

// ErrBadEvent is wrapped by the error for an event that is malformed, so that a retry is useless.
var ErrBadEvent = errors.New("bad event")

// Deliver gives an event to the queues of a group. It makes no request.
func Deliver(origin context.Context, received event.Event, queues ...*dispatch.Queue) error {
	_, err := deliver(origin, received, queues, (*dispatch.Queue).Notify)
	return err
}

type notifier func(q *dispatch.Queue, origin context.Context, change watch.Change) (queued bool)

func deliver(origin context.Context, received event.Event, queues []*dispatch.Queue, notify notifier) (queued bool, _ error) {
	switch received.Type() {
	case events.TypePing:
		sweepAll(origin, dueAt(received.Time(), queues), dispatch.CausePing)
		return true, nil
	case events.TypeWake:
		sweepAll(origin, queues, dispatch.CauseRestart)
		return true, nil
	}
	notice, err := events.ReadNotice(received)
	if err != nil {
		return false, fmt.Errorf("%w: %w", ErrBadEvent, err)
	}
	if notice == nil {
		return false, nil
	}
	version := kube.MetaOf(notice.Object).ResourceVersion
	for _, q := range queues {
		told := sets.New[functions.Kind]()
		for _, w := range q.Function.Routed {
			ref, ours, err := notice.Key.As(w.Kind)
			if err != nil {
				return queued, fmt.Errorf("%w: %w", ErrBadEvent, err)
			}
			if ours && !told.Has(w.Kind) {
				told.Insert(w.Kind)
				hint := functions.Hint{Ref: ref, Action: notice.Action, Object: notice.Object}
				queued = notify(q, origin, watch.Change{Hint: hint, Version: version}) || queued
			}
		}
	}
	return queued, nil
}

// dueAt returns the queues that a ping is for. A group is pinged at its shortest period, so a member with a longer one
// takes every nth ping. The ping's time says which, so nothing need be stored.
func dueAt(pinged time.Time, queues []*dispatch.Queue) []*dispatch.Queue {
	shortest := queues[0].Function.SweepPeriod
	for _, q := range queues {
		shortest = min(shortest, q.Function.SweepPeriod)
	}
	number := pinged.Sub(time.Unix(0, 0)) / shortest
	return slices.DeleteFunc(slices.Clone(queues), func(q *dispatch.Queue) bool {
		return !pinged.IsZero() && number%(q.Function.SweepPeriod/shortest) != 0
	})
}

func sweepAll(origin context.Context, queues []*dispatch.Queue, cause string) {
	for _, q := range queues {
		q.Sweep(origin, cause)
	}
}
