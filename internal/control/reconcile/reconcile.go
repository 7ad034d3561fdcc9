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
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/policy"
	"github.com/clusterfn/clusterfn/internal/control/recent"
	"github.com/clusterfn/clusterfn/internal/control/state"
)

// LongestPass is the most time that a caller gives one pass. A decision that outlasts it can never be written.
const LongestPass = 25 * time.Second

// Options connect a reconciler to its surroundings.
type Options struct {
	Cluster  kube.Client
	Store    state.Store
	Policies policy.Chain
	// Observe receives a record of everything that happens. It is called concurrently.
	Observe func(context.Context, activity.Record)
	// Decided, if set, is told how long each decision took, with its reads. It is called concurrently.
	Decided func(took time.Duration)
	Now     func() time.Time
	// Simulated says that Now is not the real clock, so no real timeout may apply.
	Simulated bool
	// Perform runs an outside effect.
	Perform func(context.Context, functions.Change) error
	// FieldManager, if set, replaces the function's own for all but its children.
	FieldManager string
	// NoEvents turns off Kubernetes Events.
	NoEvents bool
}

// Reconciler runs one function's passes. What it keeps in memory only delays or saves work.
type Reconciler struct {
	Options
	function   *loaded.Function
	strayKinds []functions.Kind
	pace       paceLog
	// decidedOn holds the versions that a pass made of its key's own object.
	decidedOn recent.Cache[versioned, bool]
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
	// Effects allows outside effects, which may be slow. Without it, a plan that has one is left unfinished.
	Effects bool
	// Sweeping is for [functions.View.Sweeping].
	Sweeping bool
	// Page is set if the key comes from a list. Subject is then its object, if the list had that.
	Page    *Page
	Subject functions.Object
	// Noticed are objects that carry a notice for this key, and that its decision may not read.
	Noticed []functions.Ref
	// Unannounced leaves out the Events that announce changes, which would double the writes of a large sweep.
	Unannounced bool
	// BeforeFreshDecision, if set, is called before each decision that can stand for a new pass: one that reads
	// everything live, and leaves out no change for having been sent in vain.
	BeforeFreshDecision func()
}

// Run makes a pass. The caller sees to it that no other runs for the same key.
func (r *Reconciler) Run(ctx context.Context, request Request) Result {
	p := &pass{
		Reconciler: r, Request: request, reading: &state.Reading{}, subjectCurrent: request.Subject != nil,
		outcomes: map[changeID]functions.Outcome{}, ineffective: map[changeID]functions.Change{},
	}
	p.result.Subject = request.Subject
	if request.Page != nil {
		p.reading = &request.Page.state
	}
	if err := p.settle(ctx); kube.Transient(err) || errors.Is(err, errConflicts) {
		p.result.Fault = err
	} else if err != nil {
		p.fail(err)
	}
	p.report(ctx)
	ended := p.result
	r.Observe(ctx, activity.Record{Type: activity.Visited, Key: p.Key, Exists: ended.Subject != nil, Wait: ended.Wait, Idle: ended.Idle, Err: ended.Err()})
	return ended
}

// Wrote reports whether a pass made this version of its key's object. It has then decided on that version too.
func (r *Reconciler) Wrote(key functions.Ref, version string) bool {
	return r.decidedOn.Get(versioned{key, version})
}

// WithTimeout is context.WithTimeout on the real clock. On a simulated one it sets no timeout,
// so that the result of a replay does not depend on the speed of the machine.
func (r *Reconciler) WithTimeout(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	if r.Simulated {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, limit)
}

// Recover turns a function's panic into an error when it is deferred, so that one bad object stops nothing else.
func Recover(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("the function panicked, which is a bug in it: %v", cause)
	}
}
