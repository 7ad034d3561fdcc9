// Package reconcile makes one pass over one key: it asks the function for a plan, lets the policies review that, sends
// what they leave under guard, and asks again. The result says when to look again. What asks for a pass, and what
// becomes of that result, is the caller's business.
package reconcile

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/activity"
	"github.com/clusterfn/clusterfn/internal/control/clock"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/policy"
	"github.com/clusterfn/clusterfn/internal/control/scratch"
	"github.com/clusterfn/clusterfn/internal/control/state"
)

// LongestPass is the most time that a caller gives one pass. A decision that outlasts it can never be written.
const LongestPass = 2 * time.Minute

// Options connect a reconciler to its surroundings.
type Options struct {
	Cluster  kube.Client
	Store    state.Store
	Policies policy.Chain
	// Observe receives a record of everything that happens. It is called concurrently.
	Observe func(context.Context, activity.Record)
	// Decided, if set, is told how long each decision took, with its reads. It is called concurrently.
	Decided func(took time.Duration)
	clock.Clock
	// Perform, if set, takes the place of running an outside effect.
	Perform func(context.Context, functions.Change) error
	// FieldManager, if set, replaces the function's own for all but its children.
	FieldManager string
	// Events, if set, takes the Kubernetes Events in place of Cluster.
	Events kube.Client
}

// Reconciler runs one function's passes. What it keeps in memory only delays or saves work.
type Reconciler struct {
	Options
	// Scratch is the function's own.
	Scratch    scratch.Pad
	function   *loaded.Function
	strayKinds []functions.Kind
	pace       paceLog
}

// New returns a reconciler.
func New(function *loaded.Function, options Options) *Reconciler {
	return &Reconciler{Options: options, function: function, strayKinds: function.StrayKinds()}
}

// Request asks for a pass.
type Request struct {
	Key functions.Ref
	// Deadline is when work stops, between two writes.
	Deadline time.Time
	// Sweeping is for [functions.View.Sweeping].
	Sweeping bool
	// Page is set if the key comes from a list or a long queue. Subject is its object, if a list had that.
	Page    *Page
	Subject functions.Object
	// Noticed are objects that carry a notice for this key, and that its decision may not read.
	Noticed []functions.Ref
	// Unannounced leaves out the Events that announce changes, which would double the writes of a large sweep.
	Unannounced bool
	// Writing is called before each write that stores an object. It is called concurrently.
	Writing func(target functions.Ref)
}

// Run makes a pass. The caller sees to it that no other runs for the same key.
func (r *Reconciler) Run(ctx context.Context, request Request) Result {
	p := &pass{
		Reconciler: r, Request: request, reading: &state.Reading{}, outbox: r.newOutbox(),
		outcomes: map[changeID]functions.Outcome{}, ineffective: map[changeID]functions.Change{},
	}
	if request.Subject != nil {
		p.result.Subject, p.subjectAt = request.Subject, request.Page.ListedAt
	}
	if request.Page != nil {
		p.reading = &request.Page.state
	}
	if err := p.settle(ctx); kube.Transient(err) || errors.Is(err, errConflicts) {
		p.result.Fault = err
	} else if err != nil {
		p.result.Failure = err
		p.find(p.explain(err))
	}
	p.report(ctx)
	ended := p.result
	if len(ended.Written) > 0 && (ended.Err() != nil || p.metRefusal) {
		ended.Written = ended.Written[:len(ended.Written)-1]
	}
	r.Observe(ctx, activity.Record{Type: activity.Visited, Key: p.Key, Exists: ended.Subject != nil, Wait: ended.Wait, Idle: ended.Idle, Err: ended.Err()})
	return ended
}

// Recover turns a function's panic into an error when it is deferred, so that one bad object stops nothing else.
func Recover(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("the function panicked, which is a bug in it: %v", cause)
	}
}
