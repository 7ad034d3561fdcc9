package noderollout_test

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

const ownID = "rollout.os"

// audit follows a living rollout through every revision that etcd stored.
type audit struct {
	nodes    map[string]*corev1.Node
	requests map[types.UID]*api.NodeMaintenance
	ran      map[run]bool
	// The most nodes that were out of service at once: in all, in one zone, and for the rollout.
	peak, zonePeak, rolloutPeak int
}

// run is one pod of the rollout.
type run struct {
	node string
	step rollout.Step
}

// stepOf takes a pod with no such label for one of a release that had no other Jobs.
func stepOf(p *corev1.Pod) rollout.Step {
	return cmp.Or(rollout.Step(p.Labels["clusterfn.dev/step"]), rollout.StepJob)
}

func replayHistory(history *testbed.History) (*audit, error) {
	a := &audit{nodes: map[string]*corev1.Node{}, requests: map[types.UID]*api.NodeMaintenance{}, ran: map[run]bool{}}
	for _, change := range history.InOrder() {
		var err error
		switch change.Ref.Kind {
		case functions.Nodes:
			a.nodes[change.Ref.Name], _ = functions.Decode[corev1.Node](change.Object)
		case functions.Pods:
			err = a.notePod(change)
		default:
			err = a.noteRequest(change)
		}
		if err = cmp.Or(err, a.checkLimits()); err != nil {
			return a, fmt.Errorf("revision %d, of %s: %w", testbed.Revision(change), change.Ref, err)
		}
	}
	return a, nil
}

func (a *audit) notePod(change functions.Hint) error {
	p, _ := functions.Decode[corev1.Pod](change.Object)
	if p.Namespace != home || change.Action != functions.Added {
		return nil
	}
	this := run{p.Spec.NodeName, stepOf(p)}
	if a.ran[this] {
		return errors.New("a second pod of the Job was made")
	}
	a.ran[this] = true
	if this.step == rollout.StepPrepare {
		return nil
	}
	for _, r := range a.requests {
		if r.Spec.NodeName == p.Spec.NodeName && r.Spec.RequestorID == ownID && r.Is(api.ConditionReady) && r.DeletionTimestamp == nil {
			return nil
		}
	}
	return errors.New("the node is not Ready for the rollout")
}

func (a *audit) noteRequest(change functions.Hint) error {
	r, _ := functions.Decode[api.NodeMaintenance](change.Object)
	if a.requests[r.UID] = r; change.Action == functions.Deleted {
		delete(a.requests, r.UID)
	}
	n := a.nodes[r.Spec.NodeName]
	back := n.Status.NodeInfo.BootID == "second" && n.Status.Conditions[0].Status == corev1.ConditionTrue
	if r.Spec.RequestorID == ownID && r.DeletionTimestamp != nil && !back {
		return errors.New("the node was released before it was back")
	}
	return nil
}

func (a *audit) checkLimits() error {
	out, own := map[string]bool{}, 0
	for _, r := range a.requests {
		if r.HoldsSlot() {
			out[r.Spec.NodeName] = true
		}
		if r.Spec.RequestorID == ownID && a.nodes[r.Spec.NodeName].Labels["clusterfn.dev/rollout.os"] == "" {
			own++
		}
	}
	zones := map[string]int{}
	for name, n := range a.nodes {
		if out[name] || n.Spec.Unschedulable {
			out[name] = true
			zones[n.Labels[corev1.LabelTopologyZone]]++
			a.zonePeak = max(a.zonePeak, zones[n.Labels[corev1.LabelTopologyZone]])
		}
	}
	if a.peak, a.rolloutPeak = max(a.peak, len(out)), max(a.rolloutPeak, own); a.peak > maxParallel || a.zonePeak > maxPerZone || a.rolloutPeak > concurrency {
		return fmt.Errorf("a limit is passed: %v are out of service, and the rollout asks for %d", out, own)
	}
	return nil
}

func (a *audit) checkEnd(nodes int, steps ...rollout.Step) error {
	if len(a.requests) > 0 || len(a.nodes) != nodes {
		return fmt.Errorf("%d requests are left, on %d nodes", len(a.requests), len(a.nodes))
	}
	for name, n := range a.nodes {
		missed := slices.ContainsFunc(steps, func(step rollout.Step) bool { return !a.ran[run{name, step}] })
		if missed || n.Labels["clusterfn.dev/rollout.os"] != "v2" || n.Spec.Unschedulable || n.Annotations["karpenter.sh/do-not-disrupt"] != "" {
			return fmt.Errorf("node %s has missed a Job (%t), or ends as %v %v", name, missed, n.ObjectMeta, n.Spec)
		}
	}
	return nil
}
