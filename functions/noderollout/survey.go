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

// firstInSweep reports whether a sweep asks, and has not yet written the status. What reads the whole fleet is done only then.
func (d *decision) firstInSweep() bool {
	return d.view.Sweeping() && !d.view.Outcome(functions.VerbPatchStatus, d.key).Tried
}

// survey counts the whole fleet. While no node is in work, it also finds those that spec.repeat has made due.
func (d *decision) survey(ctx context.Context) error {
	rules := *d.rules
	if rules.RepeatAfter > 0 && d.count(func(n rollout.NodeStatus) bool { return !failed(n) }) == 0 {
		rules.DueBefore = d.now.Add(time.Second - rules.RepeatAfter).Truncate(time.Second)
	}
	fleet, err := rules.Survey(ctx, d.view, d.ZoneLabel, d.status.Nodes)
	if err != nil {
		return err
	}
	if fleet.Due > 0 {
		d.rules.DueBefore, d.status.DueBefore = rules.DueBefore, metav1.NewTime(rules.DueBefore)
		if d.wasComplete() {
			d.status.Round = rollout.Round{Version: d.status.Version, RoundStart: d.status.RoundStart, Wave: 1}
		}
	}
	d.surveyed = true
	d.status.Zones, d.status.ControlPlane = fleet.Zones, fleet.ControlPlane
	left := fleet.Left()
	d.status.Postponed = slices.DeleteFunc(d.status.Postponed, func(p rollout.Postponement) bool {
		return !slices.Contains(left, p.Name) && !d.inProgress(p.Name)
	})
	if order := fleet.Order(); len(order) > 0 {
		d.report(functions.Note("Order", "The nodes that are left go in this order. %s", strings.Join(order, "; ")).Once(d.rules.Version))
	}
	return nil
}

// recount surveys a rollout with no node in progress, if its counts may be wrong.
func (d *decision) recount(ctx context.Context) error {
	if d.surveyed || len(d.status.Nodes) > 0 {
		return nil
	}
	if !d.allowed() { // Few events come now, and a plan for this rollout alone should show the order too.
		return d.survey(ctx)
	}
	pending := false
	for _, selector := range d.rules.Pending() {
		for _, err := range d.view.List(ctx, functions.Query{Kind: functions.Nodes, Labels: selector.String(), PageSize: 1}) {
			if err != nil {
				return err
			}
			pending = true
			break
		}
	}
	if pending != d.finished() {
		return nil
	}
	return d.survey(ctx)
}

// leave counts a node that is no longer in progress.
func (d *decision) leave(w *work) {
	switch {
	case d.rules == nil || d.rules.Wants(w.node):
		return
	case w.node == nil || !d.rules.Selector.Matches(labels.Set(w.node.Labels)):
		d.zone(w.Zone).Nodes--
		d.status.Zones = slices.DeleteFunc(d.status.Zones, func(zone rollout.Zone) bool { return zone.Nodes <= 0 })
	case w.node.Labels[d.rules.Mark.Key()] == d.rules.Mark.Done():
		d.zone(w.Zone).Done++
	default:
		d.zone(w.Zone).Skipped++
	}
	d.forget(w.Name)
}

// forget takes a node that need not go any more off the lists in the status.
func (d *decision) forget(node string) {
	d.status.ControlPlane = slices.DeleteFunc(d.status.ControlPlane, func(name string) bool { return name == node })
	d.status.Postponed = slices.DeleteFunc(d.status.Postponed, func(p rollout.Postponement) bool { return p.Name == node })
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
