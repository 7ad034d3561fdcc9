package noderollout

import (
	"context"
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
)

const (
	// A Node is created before it is Ready, and the function gets no event for updates. So one that is younger than
	// youngNode is looked at every youngNodePoll, and an older one by the sweep.
	youngNode     = 10 * time.Minute
	youngNodePoll = 15 * time.Second
	// spareNodes makes a page long enough to pass over a few nodes that are not Ready.
	spareNodes = 4
	// maxBaselines bounds the workloads in the status, and so its size. An entry that has no baseline yet counts as a full node.
	maxBaselines, podsOfFullNode = 8000, 110
)

// startNodes enters further nodes in the status, as far as there is room, and keeps the zones' counts true.
//
// To start a node it reads one short page of the pending Nodes of one zone, so that costs the same in any fleet. It
// reads all Nodes only for a new spec, in a sweep, and when it has no node in progress.
func (d *decision) startNodes(ctx context.Context) error {
	if d.rules == nil || d.ending() {
		return nil
	}
	if d.status.ObservedGeneration != d.stored.Generation || d.firstInSweep() || d.stored.Status.Wave == 0 {
		if err := d.survey(ctx); err != nil {
			return err
		}
	}
	d.advanceWave()
	next, err := d.nextNodes(ctx)
	if err == nil && len(next) > 0 {
		err = d.enterIfSafe(ctx, next)
	}
	if err == nil {
		err = d.recount(ctx)
	}
	if err != nil {
		return err
	}
	d.advanceWave()
	// The last nodes have no next one, and a soak is there for harm that shows late.
	if !d.wasComplete() && (d.finished() || d.firstInSweep()) {
		_, err = d.lookAgain(ctx)
		d.enterRelapsed()
	}
	return err
}

func (d *decision) enterIfSafe(ctx context.Context, next []*rollout.Node) error {
	waits, err := d.awaitPredecessors(ctx)
	if waits || err != nil {
		return err
	}
	doubt, err := d.lookAgain(ctx)
	d.enterRelapsed()
	if doubt != "" || err != nil {
		return err
	}
	for _, n := range next[:min(len(next), max(d.room(), 0))] {
		d.enter(n)
	}
	return nil
}

// room is how many more nodes may be started. A failed node takes none, or a maxFailures above the concurrency would
// mean nothing.
func (d *decision) room() int {
	if !d.open() || !d.status.SoakStart.IsZero() {
		return 0
	}
	stored := 0
	for _, n := range d.status.Nodes {
		if n.Baseline != nil {
			stored += len(n.Baseline.Workloads)
		} else if rank(n.Step) < rank(rollout.StepJob) {
			stored += podsOfFullNode
		}
	}
	return min(d.limit()-d.count(func(n rollout.NodeStatus) bool { return !failed(n) }), (maxBaselines-stored)/podsOfFullNode)
}

// turn collects the nodes that go next.
type turn struct {
	*decision
	wanted int
	nodes  []*rollout.Node
}

// nextNodes returns as many nodes as there is room for: the control plane, then the zones, then the postponed ones.
func (d *decision) nextNodes(ctx context.Context) ([]*rollout.Node, error) {
	t := &turn{decision: d, wanted: d.room()}
	if t.full() {
		return nil, nil
	}
	err := t.takeNamed(ctx, slices.Clone(d.status.ControlPlane))
	if err != nil || len(d.status.ControlPlane) > 0 {
		return t.nodes, err
	}
	for _, pending := range d.rules.Pending() {
		if err := t.takeByZone(ctx, pending); err != nil {
			return nil, err
		}
	}
	var postponed []string
	for _, p := range d.status.Postponed {
		postponed = append(postponed, p.Name)
	}
	err = t.takeNamed(ctx, postponed)
	return t.nodes, err
}

func (t *turn) full() bool { return len(t.nodes) >= t.wanted }

func (t *turn) takeNamed(ctx context.Context, names []string) error {
	for _, name := range names {
		if t.full() || t.inProgress(name) {
			continue
		}
		n, err := functions.Get[rollout.Node](ctx, t.view, functions.Nodes.Ref("", name))
		switch postponed := t.postponement(name); {
		case err != nil:
			return err
		case !t.rules.Wants(n):
			t.forget(name)
		case postponed != nil && !t.passed(postponed.Until.Time):
			t.pause = summary{rollout.Blocked, "DrainTimedOut", fmt.Sprintf("The drain of node %s has timed out, and is tried again at %s: %s",
				name, postponed.Until.UTC().Format(time.RFC3339), postponed.Cause)}
		default:
			t.take(n)
		}
	}
	return nil
}

func (d *decision) postponement(node string) *rollout.Postponement {
	if i := slices.IndexFunc(d.status.Postponed, func(p rollout.Postponement) bool { return p.Name == node }); i >= 0 {
		return &d.status.Postponed[i]
	}
	return nil
}

func (t *turn) takeByZone(ctx context.Context, pending labels.Selector) error {
	for _, zone := range t.status.Zones {
		if zone.Name == "" || t.unstarted(zone) <= 0 {
			continue
		}
		inZone, err := t.ZoneLabel.Narrow(pending, zone.Name)
		if err == nil {
			err = t.takeSelected(ctx, inZone)
		}
		if err != nil {
			return err
		}
	}
	// This finds the nodes that have no zone, and those that have come since the count.
	return t.takeSelected(ctx, pending)
}

func (t *turn) takeSelected(ctx context.Context, selector labels.Selector) error {
	if t.full() {
		return nil
	}
	query := functions.Query{Kind: functions.Nodes, Labels: selector.String(), PageSize: t.wanted + len(t.status.Nodes) + len(t.status.Postponed) + spareNodes}
	for n, err := range rollout.Nodes(ctx, t.view, query) {
		if err != nil {
			return err
		}
		if t.postponement(n.Name) == nil {
			t.take(n)
		}
		if t.full() {
			break
		}
	}
	return nil
}

func (t *turn) take(n *rollout.Node) {
	switch {
	case t.inProgress(n.Name) || slices.ContainsFunc(t.nodes, func(taken *rollout.Node) bool { return taken.Name == n.Name }):
	case t.requests[n.Name] != nil:
		t.passOver(n.Name+" still has an earlier request", true)
	case n.Leaving():
		t.passOver(n.Name+" is being removed", true)
	case !n.Ready():
		young := t.now.Sub(n.CreationTimestamp.Time) < youngNode
		t.passOver(n.Name+" is not Ready", young)
		if young {
			t.lookAgainAt(t.now.Add(youngNodePoll))
		}
	default:
		t.nodes = append(t.nodes, n)
	}
}

// passOver notes a node that cannot be started. passes says that this should end by itself.
func (t *turn) passOver(why string, passes bool) {
	if !slices.Contains(t.passedOver, why) {
		t.passedOver = append(t.passedOver, why)
	}
	t.stranded = t.stranded || !passes
}

// enter adds a node to the status. The next decision takes its first step.
func (d *decision) enter(n *rollout.Node) {
	entry := d.entryFor(n, rollout.StepPrepare)
	if d.rules.Prepare == nil {
		entry.Step, entry.Message = rollout.StepDrain, noAnswerYet
	}
	if zone := d.zone(entry.Zone); d.unstarted(*zone) <= 0 {
		zone.Nodes++
	}
	d.status.Postponed = slices.DeleteFunc(d.status.Postponed, func(p rollout.Postponement) bool { return p.Name == n.Name })
	d.status.Nodes = append(d.status.Nodes, entry)
}

func (d *decision) entryFor(n *rollout.Node, first rollout.Step) rollout.NodeStatus {
	now := metav1.NewTime(d.now)
	return rollout.NodeStatus{
		Name: n.Name, UID: n.UID, Zone: d.ZoneLabel.Of(n.Labels), Version: d.rules.Version,
		Entered: now, Step: first, Phase: rollout.Queued, Since: now,
	}
}
