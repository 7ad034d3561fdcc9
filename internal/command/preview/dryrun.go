package preview

import (
	"bytes"
	"context"
	"net/http"
	"strings"
	"sync"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/keys"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

// dryRuns asks an API server whether it would take a preview's writes. It has seen none of the earlier ones, so an answer
// counts only as far as it cannot depend on those.
type dryRuns struct {
	server kube.Client

	mutex sync.Mutex
	// forbidden are the writes that the user may not make, and unchecked the objects for which there is no answer.
	forbidden sets.Set[scope]
	unchecked sets.Set[functions.Ref]
	// written are the kinds that the preview has written, by their namespace.
	written map[string]sets.Set[functions.Kind]
}

// scope is what a role grants a write by.
type scope struct {
	verb      functions.Verb
	kind      functions.Kind
	namespace string
}

// AskServer has the preview put each of its writes to the API server as a dry run, where the user's rights allow.
func (p *Preview) AskServer(server kube.Client) {
	p.overlay.dryRuns = &dryRuns{
		server: server, forbidden: sets.New[scope](), unchecked: sets.New[functions.Ref](), written: map[string]sets.Set[functions.Kind]{},
	}
}

// Unchecked counts the objects about whose change the API server was to be asked, and would not answer.
func (p *Preview) Unchecked() int {
	if p.overlay.dryRuns == nil {
		return 0
	}
	return p.overlay.dryRuns.unchecked.Len()
}

// writeChecked is Write with a dry run.
func (o *Overlay) writeChecked(ctx context.Context, request kube.Request) (functions.Object, error) {
	before := o.original(request.Target)
	current, _ := o.memory.Get(ctx, request.Target)
	untouched := bytes.Equal(before, current)
	var err error
	switch {
	case request.Verb == functions.VerbDelete || request.Verb == functions.VerbEvict: // A preview never sends a removal, in any form.
	case untouched || request.Verb == functions.VerbCreate:
		err = o.dryRuns.ask(ctx, request, o.dryRuns.counts(request.Target))
	case before == nil:
	case request.Verb == functions.VerbApply:
		// What an apply removes depends on the request before it, so the server gets what both come to.
		stored, err := o.memory.Write(ctx, request)
		if err != nil {
			return nil, err
		}
		return stored, o.dryRuns.ask(ctx, asPatch(request, before, stored), o.dryRuns.counts(request.Target))
	default:
		later := request
		later.ResourceVersion = ""
		err = o.dryRuns.ask(ctx, later, undecodable)
	}
	if err != nil {
		return nil, err
	}
	o.dryRuns.note(request.Target)
	return o.memory.Write(ctx, request)
}

func asPatch(apply kube.Request, before, after functions.Object) kube.Request {
	sides := []functions.Object{before, after}
	for i, side := range sides {
		tree, _ := objects.Parse(side) // The cluster in memory has stored it.
		objects.Remove(tree, "metadata.managedFields", "metadata.resourceVersion", "metadata.generation")
		sides[i] = objects.JSON(tree)
	}
	body, _ := jsonpatch.CreateMergePatch(sides[0], sides[1]) // Both are JSON objects.
	return kube.Request{Verb: functions.VerbPatch, Target: apply.Target, Body: body, FieldManager: apply.FieldManager, Strict: apply.Strict, NoWarnings: apply.NoWarnings}
}

// ask returns the server's refusal of a write, if that counts.
func (d *dryRuns) ask(ctx context.Context, request kube.Request, counts func(error) bool) error {
	needs := scope{request.Verb, request.Target.Kind, request.Target.Namespace}
	d.mutex.Lock()
	unanswered := d.forbidden.Has(needs)
	d.mutex.Unlock()
	var err error
	if !unanswered {
		request.DryRun, request.Expired, request.NoWarnings = true, nil, true
		_, err = d.server.Write(ctx, request)
	}
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if _, lacksRight := kube.MissingRight(err); lacksRight {
		d.forbidden.Insert(needs)
		unanswered = true
	}
	switch {
	case unanswered, err != nil && strings.Contains(err.Error(), "does not support dry run"), kube.Transient(err) && !kube.Denied(err) && kube.Code(err) != http.StatusConflict:
		d.unchecked.Insert(request.Target)
	case err != nil && counts(err):
		return err
	}
	return nil
}

// counts returns which refusals of an object's first write are sure. Admission may look at other objects, such as a pod's
// account, so its word counts only if the preview has written nothing of another kind nearby.
func (d *dryRuns) counts(target functions.Ref) func(error) bool {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	nearby := d.written[target.Namespace].Union(d.written[""]).Delete(target.Kind)
	return func(err error) bool {
		if kube.Denied(err) || kube.Code(err) == http.StatusForbidden {
			return nearby.Len() == 0 && !kube.OverQuota(err)
		}
		return kube.Code(err) == http.StatusBadRequest || kube.Code(err) == http.StatusUnprocessableEntity
	}
}

func undecodable(err error) bool {
	return kube.HasUnknownField(err) || strings.Contains(err.Error(), "cannot unmarshal") && !kube.Denied(err)
}

func (d *dryRuns) note(target functions.Ref) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.written[keys.Home(target)] = d.written[keys.Home(target)].Union(sets.New(target.Kind))
}
