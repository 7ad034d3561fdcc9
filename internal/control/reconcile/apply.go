package reconcile

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/activity"
	"github.com/clusterfn/clusterfn/internal/control/children"
	"github.com/clusterfn/clusterfn/internal/control/keys"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/policy"
	"github.com/clusterfn/clusterfn/internal/text/clip"
)

const (
	effectLimit = 10 * time.Second
	// evictionRetry is how soon an eviction that stands for a deletion is tried again.
	evictionRetry = 30 * time.Second
	// subjectLife is how long the answer to a write of the subject stands for a read, while other objects are written.
	subjectLife = time.Second

	namespaceTerminating = "NamespaceTerminating"
)

var (
	errNoStatusSubresource = errors.New("its kind has no status subresource")
	errUndone              = errors.New("the API server accepted the notice's change, but a webhook has undone it")
)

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

func (p *pass) apply(ctx context.Context, changes []policy.Change, expires time.Time) *round {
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

func (p *pass) send(ctx context.Context, r *round, proposed policy.Change) {
	change := proposed.Change
	if !p.admit(ctx, r, &change) {
		return
	}
	stored, err := p.write(ctx, r, change)
	isNotice := change.Verb == functions.VerbPatch && proposed.Planned != change.Verb
	if err == nil && isNotice && kube.MetaOf(stored).ResourceVersion == change.ResourceVersion {
		err = errUndone
	}

	p.mutex.Lock()
	defer p.mutex.Unlock()
	if err != nil || change.Target == p.Key || change.Verb == functions.VerbEffect || p.Now().Sub(p.subjectAt) > subjectLife {
		p.subjectAt = time.Time{}
	}
	id := changeID{proposed.Planned, change.Target}
	// These concern the one change, though they may have the codes of a conflict or of a transient error.
	expected := change.Verb == functions.VerbEffect || change.Verb == functions.VerbEvict && kube.EvictionRefused(err)
	switch {
	case err == nil:
		r.made++
		if !isNotice {
			p.outcomes[id] = functions.Outcome{Tried: true}
		}
		p.made(ctx, r, change, stored)
	case errors.Is(err, kube.ErrExpired):
		r.sent--
		r.stopped, r.expired = true, true
	case !expected && kube.Conflicts(change.Verb, err):
		r.conflicted, r.stopped = true, r.stopped || !change.Independent
		p.Observe(ctx, activity.Record{Type: activity.Conflicted, Key: p.Key, Change: change, Err: err})
	case ctx.Err() != nil:
		r.stopped, r.fault = true, ctx.Err()
	case !expected && kube.Transient(err) && !kube.Denied(err):
		r.stopped, r.fault = true, fmt.Errorf("cannot %s %s: %w", change.Verb, change.Target, err)
	default:
		r.stopped = r.stopped || !change.Independent
		p.outcomes[id], p.metRefusal = functions.Outcome{Tried: true, Refusal: err}, true
		p.Observe(ctx, activity.Record{Type: activity.Refused, Key: p.Key, Change: change, Err: err})
		p.explainRefusal(proposed, expected, err)
	}
}

// explainRefusal leaves an effect's failure and a refused eviction to the function that asked for them.
func (p *pass) explainRefusal(change policy.Change, expected bool, err error) {
	switch {
	case change.Verb == functions.VerbCreate && change.Target.Namespace != keys.Home(p.Key) && apierrors.HasStatusCause(err, namespaceTerminating):
		// Another namespace is on its way out, which is nothing for the subject's owner to put right.
	case !expected:
		p.result.Denied = p.result.Denied || kube.Transient(err)
		p.result.Failure = fmt.Errorf("cannot %s %s: %w", change.Verb, change.Target, err)
		if change.Verb == functions.VerbApply && kube.Immutable(err) {
			p.find(p.explainImmutable(change.Target, p.result.Failure))
		} else {
			p.find(p.explain(p.result.Failure))
		}
	case change.Planned != change.Verb:
		p.retry = &functions.Wait{For: "an eviction to be allowed", Until: p.Now().Add(evictionRetry)}
		p.find(functions.Warn("EvictionRefused", "%s still runs, so it is evicted and not deleted. That is tried again, since it was refused: %s",
			change.Target, clip.Text(err.Error(), maxCauseBytes)).Once(change.Target.String()))
	}
}

// admit reports whether a change may be sent now. A round's first change is sent even if the time is up,
// so that every pass makes progress.
func (p *pass) admit(ctx context.Context, r *round, change *functions.Change) bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	r.expired = r.expired || p.Now().After(r.expires)
	if r.stopped || r.expired || r.sent > 0 && p.timeIsUp(ctx) {
		r.stopped = true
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
	client := p.clientFor(ctx, change)
	if change.Verb != functions.VerbEffect && !kube.IsRemoval(change.Verb) {
		p.Writing(change.Target)
	}
	switch change.Verb {
	case functions.VerbEffect:
		return nil, p.perform(ctx, change)
	case functions.VerbApply:
		return p.steps.Repairs[change.Target].Send(ctx, client, request)
	case functions.VerbDelete:
		if err := p.tryReplacement(ctx, client, change.Target); err != nil {
			return nil, err
		}
	default:
	}
	stored, err := client.Write(ctx, request)
	if change.Verb == functions.VerbPatchStatus && kube.Code(err) == http.StatusNotFound && !kube.Denied(err) {
		// The API server gives the same 404 for an object that is gone and for a kind with no status subresource.
		if live, _ := p.Cluster.Get(ctx, change.Target); live != nil && kube.MetaOf(live).ResourceVersion == change.ResourceVersion {
			return nil, errNoStatusSubresource
		}
	}
	return stored, err
}

// tryReplacement asks the API server about the object that is to follow a child, so that an invalid one does not cost
// the child. The server validates a create before it finds that the name is taken.
func (p *pass) tryReplacement(ctx context.Context, client kube.Client, child functions.Ref) error {
	successor, replaced := p.steps.Replacements[child]
	if !replaced {
		return nil
	}
	_, err := client.Write(ctx, kube.Request{Verb: functions.VerbCreate, Target: child, Body: successor, DryRun: true})
	if err == nil || apierrors.IsAlreadyExists(err) || kube.OverQuota(err) { // The deletion makes room in a quota.
		return nil
	}
	return fmt.Errorf("the object that would take its place is refused: %w", err)
}

// fieldManager names the writer in the target's managedFields. A child's apply removes the fields of the
// function's manager that are no longer wanted. So whoever runs the function creates a child under that
// manager, and a patch to a child, which must outlast the next apply, goes under another.
func (p *pass) fieldManager(change functions.Change) string {
	kind := children.KindOf(p.function.Chore(p.Key.Kind), change.Target.Kind)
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
	defer Recover(&err)
	ctx, cancel := p.WithTimeout(ctx, effectLimit)
	defer cancel()
	if p.Perform != nil {
		return p.Perform(ctx, change)
	}
	return change.Run(ctx)
}

// made notes a change that the API server has accepted.
func (p *pass) made(ctx context.Context, r *round, change functions.Change, stored functions.Object) {
	id, meta := changeID{change.Verb, change.Target}, kube.MetaOf(stored)
	newVersion := meta.ResourceVersion != change.ResourceVersion
	if change.ResourceVersion != "" && newVersion {
		r.replaced[versioned{change.Target, change.ResourceVersion}] = meta.ResourceVersion
	}
	if change.Target == p.Key && stored != nil {
		p.result.Subject, p.subjectAt = stored, p.Now()
	}
	asSent, changed := false, true
	if p.lastPlan || change.Verb == functions.VerbApply {
		asSent, changed = p.steps.Repairs[change.Target].Compare(change.Body, stored)
	}
	p.lastPlan = p.lastPlan && asSent
	switch {
	case stored == nil:
	case newVersion:
		p.result.Written = append(p.result.Written, Write{change.Target, meta.ResourceVersion, p.steps.Written.Has(change.Target)})
	case finalized(stored):
		p.result.Written = append(p.result.Written, Write{Target: change.Target})
	default:
		// A default, a schema or a mutating webhook has undone it. It causes no event, so it cannot start a loop.
		p.ineffective[id] = change
		return
	}
	p.Policies.Made(p.Key, change, p.Now())
	if !changed {
		return
	}
	p.result.Changed = true
	p.Observe(ctx, activity.Record{Type: activity.Changed, Key: p.Key, Change: p.shown(change)})
	p.find(change.Findings...)
	p.announce(change, meta)
}

// shown returns a change for a record. An apply sends the whole child, so its body is cut down to what differs.
func (p *pass) shown(change functions.Change) functions.Change {
	if change.Verb == functions.VerbApply {
		change.Body = p.steps.Repairs[change.Target].Difference(change.Body)
	}
	return change
}

// finalized reports whether a patch has removed a deleted object's last finalizer. The object then
// goes at once, and the API server answers with the version that it had before.
func finalized(stored functions.Object) bool {
	object := kube.MetadataOf(stored)
	return object != nil && object.DeletionTimestamp != nil && len(object.Finalizers) == 0
}
