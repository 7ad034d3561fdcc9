// Package outbox sends a function's Kubernetes Events.
package outbox

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
)

// grace is how long Events are still sent once their context has ended. A change that was made is not planned again,
// so its Event has no other chance.
const grace = 2 * time.Second

// Outbox sends the Event of a finding at once, and keeps those of changes until it is flushed. Each pass has its own.
type Outbox struct {
	Cluster  kube.Client
	Function string
	// FieldManager, if set, replaces the function's own.
	FieldManager string
	Parallelism  int
	Now          func() time.Time
	// Failed is told of each Event that could not be stored. It is called concurrently.
	Failed func(ctx context.Context, about functions.Ref, err error)

	waiting []announcement
}

type announcement struct {
	about functions.Ref
	event kube.Request
}

// Report tells, for each finding, whether it is new. It reads the Event first, so that one that persists costs no write.
func (o *Outbox) Report(ctx context.Context, findings []functions.Finding, tell func(_ functions.Finding, isNew bool)) {
	ctx, cancel := withGrace(ctx)
	defer cancel()
	for _, finding := range findings {
		event := o.request(finding, "")
		existing, _ := o.Cluster.Get(ctx, event.Target)
		tell(finding, existing == nil && o.create(ctx, finding.About, event))
	}
}

// Announce keeps an Event about a change. occasion tells it from others with the same words.
func (o *Outbox) Announce(note functions.Finding, occasion string) {
	event := o.request(note, occasion)
	o.waiting = append(o.waiting, announcement{note.About, event})
}

// Flush sends the Events that wait.
func (o *Outbox) Flush(ctx context.Context) {
	ctx, cancel := withGrace(ctx)
	defer cancel()
	var together errgroup.Group
	together.SetLimit(o.Parallelism)
	for _, a := range o.waiting {
		together.Go(func() error {
			o.create(ctx, a.about, a.event)
			return nil
		})
	}
	_ = together.Wait()
	o.waiting = nil
}

func (o *Outbox) create(ctx context.Context, about functions.Ref, event kube.Request) (isNew bool) {
	_, err := o.Cluster.Write(ctx, event)
	if kube.Code(err) == http.StatusConflict {
		return false
	}
	if err != nil {
		o.Failed(ctx, about, fmt.Errorf("cannot record an Event: %w", err))
	}
	return true
}

func withGrace(parent context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(parent))
	stop := context.AfterFunc(parent, func() { time.AfterFunc(grace, cancel) })
	return ctx, func() {
		stop()
		cancel()
	}
}
