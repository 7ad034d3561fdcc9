package noderollout

import (
	"context"
	"slices"
	"strings"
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
)

// startNodes enters further nodes in the status, as far as there is room, and keeps the zones' counts true.
//
// To start a node it reads one short page of the unmarked Nodes of one zone, so that costs the same in any fleet. It
// reads all Nodes only for a new spec, in a sweep, and when it has no node in progress.
func (d *decision) startNodes(ctx context.Context) error {
	if d.rules == nil || d.ending() {
		return nil
	}
	surveyDue := d.status.ObservedGeneration != d.stored.Generation || d.firstInSweep()
	if surveyDue {
		if err := d.survey(ctx); err != nil {
			return err
		}
	}
	if err := d.fillRoom(ctx); err != nil || surveyDue || len(d.status.Nodes) > 0 {
		return err
	}
	if !d.allowed() { // Few events come now, and a plan for this rollout alone should show the order too.
		return d.survey(ctx)
	}
	unmarked := false
	for _, err := range d.view.List(ctx, functions.Query{Kind: functions.Nodes, Labels: d.rules.Unmarked().String(), PageSize: 1}) {
		if err != nil {
			return err
		}
		unmarked = true
		break
	}
	if totals := d.status.Totals(); unmarked == (totals.Finished() < totals.Nodes) {
		return nil
	}
	return d.survey(ctx)
}

// firstInSweep reports whether a sweep asks, and has not yet written the status. What reads the whole fleet is done only then.
func (d *decision) firstInSweep() bool {
	return d.view.Sweeping() && !d.view.Outcome(functions.VerbPatchStatus, d.key).Tried
}

func (d *decision) survey(ctx context.Context) error {
	fleet, err := d.rules.Survey(ctx, d.view, d.ZoneLabel, d.status.Nodes)
	d.status.Zones = fleet.Zones
	if order := fleet.Order(); len(order) > 0 {
		d.report(functions.Note("Order", "The nodes that are left go in this order. %s", strings.Join(order, "; ")).Once(d.rules.Version))
	}
	return err
}

// room is how many more nodes may be started. A failed node takes none, or a maxFailures above the concurrency would
// mean nothing.
func (d *decision) room() int {
	if !d.open() {
		return 0
	}
	return int(d.rules.Concurrency) - d.count(func(n rollout.NodeStatus) bool { return n.Phase != rollout.Failed })
}

func (d *decision) fillRoom(ctx context.Context) error {
	for _, zone := range slices.Clone(d.status.Zones) {
		if zone.Name == "" || d.unstarted(zone) <= 0 {
			continue
		}
		inZone, err := d.ZoneLabel.Narrow(d.rules.Unmarked(), zone.Name)
		if err == nil {
			err = d.fillRoomFrom(ctx, inZone)
		}
		if err != nil {
			return err
		}
	}
	// This finds the nodes that have no zone, and those that have come since the count.
	return d.fillRoomFrom(ctx, d.rules.Unmarked())
}

func (d *decision) fillRoomFrom(ctx context.Context, selector labels.Selector) error {
	room := d.room()
	if room <= 0 {
		return nil
	}
	d.passedOver = nil
	query := functions.Query{Kind: functions.Nodes, Labels: selector.String(), PageSize: room + len(d.status.Nodes) + spareNodes}
	for n, err := range rollout.Nodes(ctx, d.view, query) {
		switch {
		case err != nil:
			return err
		case d.inProgress(n.Name):
		case d.requests[n.Name] != nil:
			d.passedOver = append(d.passedOver, n.Name+" still has an earlier request")
		case !n.Ready():
			if d.passedOver = append(d.passedOver, n.Name+" is not Ready"); d.now.Sub(n.CreationTimestamp.Time) < youngNode {
				d.lookAgainAt(d.now.Add(youngNodePoll))
			}
		default:
			d.enter(n)
			if room--; room == 0 {
				return nil
			}
		}
	}
	return nil
}

// enter adds a node to the status. The next decision files its request.
func (d *decision) enter(n *rollout.Node) {
	zone := d.zone(d.ZoneLabel.Of(n.Labels))
	if d.unstarted(*zone) <= 0 {
		zone.Nodes++
	}
	d.status.Nodes = append(d.status.Nodes, rollout.NodeStatus{
		Name: n.Name, Zone: zone.Name, Version: d.rules.Version, Phase: rollout.Queued, Since: metav1.NewTime(d.now), Message: noAnswerYet,
	})
}

// leave counts a node that is no longer in progress.
func (d *decision) leave(w *work) {
	switch {
	case d.rules == nil || w.node == nil || !d.rules.Selector.Matches(labels.Set(w.node.Labels)):
	case w.node.Labels[d.rules.Mark.Key()] == d.rules.Mark.Done():
		d.zone(w.Zone).Done++
	case w.node.Labels[d.rules.Mark.Key()] == d.rules.Mark.Skipped():
		d.zone(w.Zone).Skipped++
	}
}

// zone returns a zone's counts, which it adds if they are missing.
func (d *decision) zone(name string) *rollout.Zone {
	i, found := slices.BinarySearchFunc(d.status.Zones, rollout.Zone{Name: name}, rollout.CompareZones)
	if !found {
		d.status.Zones = slices.Insert(d.status.Zones, i, rollout.Zone{Name: name})
	}
	return &d.status.Zones[i]
}

func (d *decision) unstarted(zone rollout.Zone) int {
	return zone.Nodes - zone.Finished() - d.count(func(n rollout.NodeStatus) bool { return n.Zone == zone.Name })
}
