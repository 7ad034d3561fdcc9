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
	// orphans has a message for each node that is held with no entry in the status. They count as failures.
	orphans []string
	// passedOver names the nodes whose turn it would be, if they could be started. stranded says that one needs a person.
	passedOver []string
	stranded   bool
	// yielding counts the drained nodes that wait for another to be done.
	yielding int
	// pause is why the next nodes are not started, if that is not among the above.
	pause     summary
	look      look
	surveyed  bool
	workloads map[rollout.Owner]workloadState
	// starts resume Jobs. They join the plan once every node has been judged.
	starts []functions.Change
	plan   functions.Plan
	wait   functions.Wait
}

// decideRollout takes each of a rollout's nodes through its steps, and starts further ones.
//
// A node is entered in the status before anything is done to it. The status patch is the plan's first change, and has
// a resourceVersion precondition. So replicas that decide at once cannot together pass the concurrency.
func (s settings) decideRollout(ctx context.Context, view functions.View, key functions.Ref) (_ functions.Plan, err error) {
	d := &decision{settings: s, view: view, now: view.Now(), key: key, workloads: map[rollout.Owner]workloadState{}}
	d.stored, err = functions.Subject[rollout.Stored](ctx, view)
	if err != nil {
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
	parts := []func(context.Context) error{d.releaseStrays, d.advanceNodes, d.startNodes, d.pruneJobs}
	if d.stored != nil && d.stored.Status.Wave == 0 {
		// An older CRD drops the fields that the steps need. So no step is taken until a status patch has stored one.
		if written := view.Outcome(functions.VerbPatchStatus, key); written.Tried && written.Refusal == nil {
			return functions.Hold("CRDOutdated", "The CRD of NodeRollout is older than this function, so no node goes on. Run kubectl apply -k deploy/crds/node-rollout"), nil
		}
		parts = []func(context.Context) error{d.releaseStrays, d.startNodes}
	}
	for _, part := range parts {
		if err := part(ctx); err != nil {
			return functions.Plan{}, err
		}
	}
	return d.conclude(ctx)
}

func (d *decision) read(ctx context.Context) error {
	if d.stored != nil {
		d.readSpec()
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

func (d *decision) readSpec() {
	d.status = d.stored.Status
	d.status.Wave = max(d.status.Wave, 1)
	// The patch is the difference from what is stored, so that must stay as it is.
	d.status.Zones = slices.Clone(d.status.Zones)
	d.status.Nodes = slices.Clone(d.status.Nodes)
	d.status.ControlPlane = slices.Clone(d.status.ControlPlane)
	d.status.Postponed = slices.Clone(d.status.Postponed)
	d.rules, d.invalid = d.stored.Rules()
	if d.rules != nil {
		d.inWindow, d.windowChange = d.rules.Schedule.At(d.now)
		d.beginRound()
	}
}

// timeout is spec.nodeTimeoutSeconds, or its default while the spec is invalid.
func (d *decision) timeout() time.Duration {
	if d.rules == nil {
		return 15 * time.Minute
	}
	return time.Duration(d.rules.NodeTimeoutSeconds) * time.Second
}

func (d *decision) minReady() time.Duration {
	if d.rules == nil || d.rules.MinReadySeconds == nil {
		return time.Duration(d.MinReadySeconds) * time.Second
	}
	return time.Duration(*d.rules.MinReadySeconds) * time.Second
}

func (d *decision) label() labels.Set { return labels.Set{rolloutLabel: d.key.Name} }

// own selects the rollout's requests, Jobs or pods.
func (d *decision) own(kind functions.Kind) functions.Query {
	return functions.Query{Kind: kind, Namespace: d.namespace, Labels: d.label().String()}
}

// ending reports whether the rollout is being deleted, or is gone.
func (d *decision) ending() bool { return d.stored == nil || d.stored.DeletionTimestamp != nil }

// allowed reports whether the spec and the time allow new work.
func (d *decision) allowed() bool {
	return d.rules != nil && !d.ending() && !d.rules.Suspend && d.inWindow
}

// open reports whether a drain or a Job may start.
func (d *decision) open() bool { return d.allowed() && d.failures() < int(d.rules.MaxFailures) }

func (d *decision) failures() int {
	return len(d.orphans) + len(d.look.relapsed) + d.count(func(n rollout.NodeStatus) bool {
		request := d.requests[n.Name]
		return failed(n) || n.Step != rollout.StepRelease && request != nil && request.Is(api.ConditionFailed)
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

// plans reports whether the plan changes an object already. A second change would fail its precondition.
func (d *decision) plans(target functions.Ref) bool {
	return slices.ContainsFunc(d.plan.Changes, func(c functions.Change) bool { return c.Target == target })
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

// passed reports whether a time has come. If not, the wait ends when it does.
func (d *decision) passed(deadline time.Time) bool {
	d.lookAgainAt(deadline)
	return !d.now.Before(deadline)
}

// conclude completes the plan with the status, or lets a deleted rollout go.
func (d *decision) conclude(ctx context.Context) (_ functions.Plan, err error) {
	switch {
	case d.stored == nil:
		d.plan.Premises = append(d.plan.Premises, functions.Premise{Ref: d.key})
		return d.plan, nil
	case d.ending() && len(d.stored.Status.Nodes)+len(d.plan.Changes) == 0:
		d.do(functions.Patch(rollout.Kind, d.stored, "let the rollout go", func(r *rollout.Stored) {
			r.Finalizers = slices.DeleteFunc(r.Finalizers, func(other string) bool { return other == finalizer })
		}))
		return d.plan, nil
	}
	now := d.state()
	d.plan.Changes = append(d.statusPatch(now), d.plan.Changes...)
	d.plan.Wait = d.waitIn(now.state)
	d.plan.Idle = functions.Idle{Reason: idleReasons[now.state], Detail: now.message}
	if now.state == rollout.InvalidSpec || now.state == rollout.Blocked {
		d.report(functions.Warn(string(now.state), "%s", now.message))
	}
	if before, _ := d.stored.State(); before != now.state {
		d.plan.Then, err = d.successors(ctx)
	}
	return d.plan.RestingOn(rollout.Kind, d.stored), err
}
