package engine

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/internal/pod/children"

	"golang.org/x/sync/errgroup"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/pod/kube"
)

const effectLimit = 10 * time.Second

var errNoStatusSubresource = errors.New("its kind has no status subresource")

// round is the sending of one plan.
type round struct {
	// After expires, the plan is too old to send. expired is set once a change has been dropped for that reason.
	began, expires time.Time
	expired        bool
	// made counts the changes that the API server accepted, whether or not they changed anything.
	sent, made int
	conflicted bool
	// stopped ends the round once the changes in flight are answered.
	stopped bool
	fault   error
	// replaced maps the version that a patch was guarded by to the one it made,
	// so that a plan can patch an object and then its status.
	replaced map[versioned]string
}

type versioned struct {
	target  functions.Ref
	version string
}

func (p *pass) apply(ctx context.Context, changes []functions.Change, expires time.Time) *round {
	r := &round{began: p.Now(), expires: expires, replaced: map[versioned]string{}}
	var together errgroup.Group
	together.SetLimit(p.function.Parallelism)
	for _, change := range changes {
		if change.Independent {
			together.Go(func() error { p.send(ctx, r, change); return nil })
			continue
		}
		_ = together.Wait()
		if r.conflicted {
			break
		}
		p.send(ctx, r, change)
	}
	_ = together.Wait()
	return r
}

func (p *pass) send(ctx context.Context, r *round, change functions.Change) {
	if !p.admit(ctx, r, &change) {
		return
	}
	stored, err := p.write(ctx, r, change)

	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.subjectCurrent = false
	// The function explains these refusals itself, from the outcome.
	forFunction := change.Verb == functions.VerbEffect || change.Verb == functions.VerbEvict && kube.EvictionRefused(err)
	switch {
	case err == nil:
		r.made++
		p.made(ctx, r, change, stored)
	case errors.Is(err, kube.ErrExpired):
		r.sent--
		r.stopped, r.expired = true, true
	case !forFunction && kube.Conflicts(change.Verb, err):
		r.conflicted, r.stopped = true, r.stopped || !change.Independent
		p.Observe(ctx, Record{Type: Conflicted, Key: p.key, Change: change, Err: err})
	case ctx.Err() != nil:
		r.stopped, r.fault = true, ctx.Err()
	case !forFunction && kube.Transient(err) && !kube.Denied(err):
		r.stopped, r.fault = true, fmt.Errorf("cannot %s %s: %w", change.Verb, change.Target, err)
	default:
		r.stopped = r.stopped || !change.Independent
		p.outcomes[changeID{change.Verb, change.Target}] = functions.Outcome{Tried: true, Refusal: err}
		p.Observe(ctx, Record{Type: Refused, Key: p.key, Change: change, Err: err})
		if !forFunction {
			p.denied = p.denied || kube.Transient(err)
			p.fail(fmt.Errorf("cannot %s %s: %w", change.Verb, change.Target, err))
		}
	}
}

// admit reports whether a change may be sent now. A round's first change is sent even if the budget is spent,
// so that every pass makes progress.
func (p *pass) admit(ctx context.Context, r *round, change *functions.Change) bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	r.expired = r.expired || p.Now().After(r.expires)
	if r.stopped || r.expired || r.sent > 0 && p.budget.spent(ctx) {
		r.stopped = true
		return false
	}
	if until := p.fights.restUntil(p.key, *change); until.After(p.Now()) {
		r.stopped, p.notBefore = true, until
		p.find(functions.Warn("Contested", "Another writer keeps undoing this change to %s, so it is made less and less often: %s. "+
			"Find that writer with kubectl get --show-managed-fields, and stop it or this function", change.Target, change.Summary))
		return false
	}
	for r.replaced[versioned{change.Target, change.ResourceVersion}] != "" {
		change.ResourceVersion = r.replaced[versioned{change.Target, change.ResourceVersion}]
	}
	r.sent++
	return true
}

func (p *pass) write(ctx context.Context, r *round, change functions.Change) (functions.Object, error) {
	request := kube.RequestFor(change)
	request.FieldManager = p.fieldManager(change)
	request.Expired = func() bool { return p.Now().After(r.expires) }
	switch change.Verb {
	case functions.VerbEffect:
		return nil, p.perform(ctx, change)
	case functions.VerbApply:
		return p.repairs[change.Target].Send(ctx, p.Cluster, request)
	default:
	}
	stored, err := p.Cluster.Write(ctx, request)
	if change.Verb == functions.VerbPatchStatus && kube.Code(err) == http.StatusNotFound && !kube.Denied(err) {
		// The API server gives the same 404 for an object that is gone and for a kind with no status subresource.
		if live, _ := p.Cluster.Get(ctx, change.Target); live != nil && kube.MetaOf(live).ResourceVersion == change.ResourceVersion {
			return nil, errNoStatusSubresource
		}
	}
	return stored, err
}

// fieldManager names the writer in the target's managedFields. A child's apply removes the fields of the
// function's manager that are no longer wanted. So whoever runs the function creates a child under that
// manager, and a patch to a child, which must outlast the next apply, goes under another.
func (p *pass) fieldManager(change functions.Change) string {
	kind := children.KindOf(p.function.Chore(p.key.Kind), change.Target.Kind)
	switch {
	case change.Verb == functions.VerbCreate && kind != nil && !kind.CreateOnly:
		return p.function.Name
	case p.FieldManager != "":
		return p.FieldManager
	case change.Verb != functions.VerbCreate && slices.Contains(p.function.RepairedKinds(), change.Target.Kind):
		return p.function.Name + "-patch"
	default:
		return p.function.Name
	}
}

func (p *pass) perform(ctx context.Context, change functions.Change) (err error) {
	defer recovered(&err)
	ctx, cancel := p.withTimeout(ctx, effectLimit)
	defer cancel()
	return p.Perform(ctx, change)
}

// made notes a change that the API server has accepted.
func (p *pass) made(ctx context.Context, r *round, change functions.Change, stored functions.Object) {
	id, meta := changeID{change.Verb, change.Target}, kube.MetaOf(stored)
	p.outcomes[id] = functions.Outcome{Tried: true}
	newVersion := meta.ResourceVersion != change.ResourceVersion
	if change.ResourceVersion != "" && newVersion {
		r.replaced[versioned{change.Target, change.ResourceVersion}] = meta.ResourceVersion
	}
	if change.Target == p.key && stored != nil {
		p.subject, p.subjectCurrent = stored, true
		p.echoes.put(versioned{p.key, meta.ResourceVersion}, newVersion)
	}
	if stored != nil && !newVersion && !finalized(stored) {
		// A default, a schema or a mutating webhook has undone it. It causes no event, so it cannot start a loop.
		p.ineffective[id] = change
		return
	}
	p.fights.note(p.key, change, p.Now())
	if change.Verb == functions.VerbApply && !p.repairs[change.Target].ChangedContent(stored) {
		return
	}
	p.changed = true
	p.Observe(ctx, Record{Type: Changed, Key: p.key, Change: p.shown(change)})
	for _, finding := range change.Findings {
		p.find(finding)
	}
	if p.unannounced {
		change.Reason = ""
	}
	if change.Reason != "" || change.Audit.Reason != "" {
		p.announcements = append(p.announcements, announcement{change, meta})
	}
}

// shown returns a change for a record. An apply sends the whole child, so its body is cut down to what differs.
func (p *pass) shown(change functions.Change) functions.Change {
	if change.Verb == functions.VerbApply {
		change.Body = p.repairs[change.Target].Difference(change.Body)
	}
	return change
}

// finalized reports whether a patch has removed a deleted object's last finalizer. The object then
// goes at once, and the API server answers with the version that it had before.
func finalized(stored functions.Object) bool {
	object, _ := functions.Decode[metav1.PartialObjectMetadata](stored)
	return object != nil && object.DeletionTimestamp != nil && len(object.Finalizers) == 0
}
