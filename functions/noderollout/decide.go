package noderollout

import (
	"context"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
)

// decision holds the inputs of one decision about one rollout, and collects its results.
type decision struct {
	settings
	view functions.View
	now  time.Time
	key  functions.Ref
	// stored is nil if the rollout is gone. rules is nil then too, and if its spec is invalid.
	stored  *rollout.Stored
	rules   *rollout.Rules
	invalid error
	// inWindow stays as it is until windowChange, or for ever if that is zero.
	inWindow     bool
	windowChange time.Time
	// requests are the rollout's own, by node.
	requests map[string]*api.NodeMaintenance

	status rollout.Status
	// failing counts the failures that this decision has found, and that the status does not show yet.
	failing int
	// passedOver names the nodes whose turn it would be, if they could be started.
	passedOver []string
	plan       functions.Plan
	wait       functions.Wait
}

// decideRollout moves each of a rollout's nodes one step on, and starts further ones.
//
// A node is entered in the status before anything is done to it. The status patch is the plan's first change, and has
// a resourceVersion precondition. So replicas that decide at once cannot together pass the concurrency.
func (s settings) decideRollout(ctx context.Context, view functions.View, key functions.Ref) (_ functions.Plan, err error) {
	d := &decision{settings: s, view: view, now: view.Now(), key: key}
	if d.stored, err = functions.Subject[rollout.Stored](ctx, view); err != nil {
		return d.plan, err
	}
	if !d.ending() && !slices.Contains(d.stored.Finalizers, finalizer) {
		return functions.Do(functions.Patch(rollout.Kind, d.stored, "take charge of the rollout", func(r *rollout.Stored) {
			r.Finalizers = append(r.Finalizers, finalizer)
		})), nil
	}
	if err := d.read(ctx); err != nil {
		return d.plan, err
	}
	for _, step := range []func(context.Context) error{d.releaseStrays, d.advanceNodes, d.startNodes, d.pruneJobs} {
		if err := step(ctx); err != nil {
			return functions.Plan{}, err
		}
	}
	return d.conclude(), nil
}

func (d *decision) read(ctx context.Context) error {
	if d.stored != nil {
		d.status = d.stored.Status
		d.status.Zones, d.status.Nodes = slices.Clone(d.status.Zones), slices.Clone(d.status.Nodes)
		if d.rules, d.invalid = d.stored.Rules(); d.rules != nil {
			d.inWindow, d.windowChange = d.rules.Schedule.At(d.now)
		}
	}
	d.requests = map[string]*api.NodeMaintenance{}
	if _, err := labels.ValidatedSelectorFromSet(d.label()); err != nil {
		return nil //nolint:nilerr // No rollout can have such a name, and nothing has it as a label.
	}
	requests, err := functions.List[api.NodeMaintenance](ctx, d.view, d.own(api.Requests))
	for _, r := range requests {
		if r.Name == d.requestName(r.Spec.NodeName) { // A copy that someone has made keeps the label.
			d.requests[r.Spec.NodeName] = r
		}
	}
	return err
}

func (d *decision) label() labels.Set { return labels.Set{rolloutLabel: d.key.Name} }

// own selects the rollout's requests or Jobs.
func (d *decision) own(kind functions.Kind) functions.Query {
	return functions.Query{Kind: kind, Namespace: d.namespace, Labels: d.label().String()}
}

// ending reports whether the rollout is being deleted, or is gone.
func (d *decision) ending() bool { return d.stored == nil || d.stored.DeletionTimestamp != nil }

// allowed reports whether the spec and the time allow new work.
func (d *decision) allowed() bool {
	return d.rules != nil && !d.ending() && !d.rules.Suspend && d.inWindow
}

// open reports whether another node may be drained.
func (d *decision) open() bool { return d.allowed() && d.failures() < int(d.rules.MaxFailures) }

func (d *decision) failures() int {
	return d.failing + d.count(func(n rollout.NodeStatus) bool {
		request := d.requests[n.Name]
		return n.Phase == rollout.Failed || n.Phase != rollout.Releasing && request != nil && request.Is(api.ConditionFailed)
	})
}

func (d *decision) count(matches func(rollout.NodeStatus) bool) (count int) {
	for _, n := range d.status.Nodes {
		if matches(n) {
			count++
		}
	}
	return count
}

func (d *decision) inProgress(node string) bool {
	return slices.ContainsFunc(d.status.Nodes, func(n rollout.NodeStatus) bool { return n.Name == node })
}

// do adds a change that depends on no other but the status patch. So a refusal concerns one node.
func (d *decision) do(change functions.Change) {
	if !change.Empty() {
		d.plan.Changes = append(d.plan.Changes, change.Independently())
	}
}

func (d *decision) report(finding functions.Finding) {
	d.plan.Findings = append(d.plan.Findings, finding)
}

// lookAgainAt makes the wait end no later than a time in the future.
func (d *decision) lookAgainAt(at time.Time) {
	if at.After(d.now) && (d.wait.Until.IsZero() || at.Before(d.wait.Until)) {
		d.wait.Until = at
	}
}

// conclude completes the plan with the status, or lets a deleted rollout go.
func (d *decision) conclude() functions.Plan {
	switch {
	case d.stored == nil:
		d.plan.Premises = append(d.plan.Premises, functions.Premise{Ref: d.key})
		return d.plan
	case d.ending() && len(d.status.Nodes)+len(d.plan.Changes) == 0:
		return functions.Do(functions.Patch(rollout.Kind, d.stored, "let the rollout go", func(r *rollout.Stored) {
			r.Finalizers = slices.DeleteFunc(r.Finalizers, func(other string) bool { return other == finalizer })
		}))
	}
	state, message := d.state()
	d.plan.Changes = append(d.statusPatch(state, message), d.plan.Changes...)
	d.plan.Wait, d.plan.Idle = d.waitIn(state), functions.Idle{Reason: idleReasons[state], Detail: message}
	if state == rollout.InvalidSpec {
		d.report(functions.Warn(string(state), "%s", message))
	}
	return d.plan.RestingOn(rollout.Kind, d.stored)
}
