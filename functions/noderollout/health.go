package noderollout

import (
	"context"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
)

const (
	// healthPoll is how often pods and workloads are read while one is unhealthy, and streakPoll while all are healthy.
	healthPoll = 3 * time.Second
	streakPoll = 10 * time.Second
)

// awaitHealth reports true once the node, its residents and the workloads have been healthy for minReadySeconds.
func (w *work) awaitHealth(ctx context.Context, phase rollout.Phase, workloads []rollout.Workload) (bool, error) {
	if w.Phase != phase {
		w.Healthy = nil
		w.enterPhase(phase, "")
	}
	if w.Healthy != nil && w.node.Ready() && !w.passed(w.nextLook()) {
		return false, nil
	}
	fingerprint, trouble, err := w.examineNode(ctx)
	reason := nodeUnhealthy
	if trouble == "" && err == nil {
		reason = workloadUnhealthy
		trouble, err = w.shortWorkload(ctx, workloads)
	}
	if err != nil {
		return false, err
	}
	if trouble == "" && w.Healthy != nil && w.Healthy.Fingerprint != fingerprint && w.overdue() {
		reason, trouble = nodeUnhealthy, "it or one of its DaemonSets' pods keeps going down"
	}
	if trouble != "" {
		w.awaitCure(reason, trouble)
		return false, nil
	}
	streak := rollout.Streak{Since: metav1.NewTime(w.now), LastLook: metav1.NewTime(w.now), Fingerprint: fingerprint}
	if w.Healthy != nil && w.Healthy.Fingerprint == fingerprint {
		streak.Since = w.Healthy.Since
	}
	if w.now.Sub(streak.Since.Time) >= w.minReady() {
		// The streak stays as it is until the step is left, so that the next decision comes to the same end.
		return true, nil
	}
	w.Healthy = &streak
	w.enterPhase(phase, "Healthy, and must stay so for %s", w.minReady())
	w.lookAgainAt(w.nextLook())
	return false, nil
}

func (w *work) nextLook() time.Time {
	return w.Healthy.LastLook.Add(min(streakPoll, w.Healthy.Since.Add(w.minReady()).Sub(w.Healthy.LastLook.Time)))
}

func (w *work) awaitCure(reason, trouble string) {
	w.Healthy = nil
	if w.outdated() && w.open() && w.node.Ready() { // A rollback need not wait for the timeout.
		w.ReleasedEarly = w.request != nil && w.request.DeletionTimestamp != nil
		w.startOver()
		return
	}
	w.enterPhase(w.Phase, "Waiting, since %s", trouble)
	if w.overdue() {
		w.fail(reason, "Node %s was not healthy within %s after Job %s: %s", w.Name, w.timeout(), w.ChangedBy, trouble)
		return
	}
	w.lookAgainAt(w.now.Add(healthPoll))
}

// examineNode says what is wrong with the node or its residents. The fingerprint is of the times at which each last became
// ready. Those are compared only with each other, so no clock need be right.
func (w *work) examineNode(ctx context.Context) (fingerprint, trouble string, _ error) {
	if w.takenByAnother() {
		return "taken", "", nil
	}
	if !w.node.Ready() {
		return "", "the node is not Ready", nil
	}
	residents, err := w.readResidents(ctx, w.Name, w.baseline().Residents)
	if err != nil {
		return "", "", err
	}
	marks := []string{rollout.ReadyCondition(w.node.Status.Conditions).Since.UTC().String(), w.node.Status.NodeInfo.BootID}
	for _, r := range residents {
		if !r.ready() {
			return "", r.trouble(), nil
		}
		marks = append(marks, fmt.Sprint(r.pod.Name, r.pod.readySince().Unix(), r.pod.restarts()))
	}
	return rollout.HashedName("", marks...), "", nil
}

// resident is a DaemonSet's pod on one node, or a static pod. pod is nil if there is none.
type resident struct {
	owner rollout.Owner
	pod   *pod
}

func (r resident) ready() bool { return r.pod != nil && r.pod.ready() }

func (r resident) trouble() string {
	if r.pod == nil {
		return fmt.Sprintf("%s has no pod on it", r.owner)
	}
	if kind, _, _ := r.owner.Split(); kind == staticPod {
		return fmt.Sprintf("%s is not ready", r.owner)
	}
	return fmt.Sprintf("%s has no ready pod on it", r.owner)
}

// readResidents leaves out the DaemonSets that have been deleted.
func (d *decision) readResidents(ctx context.Context, node string, owners []rollout.Owner) (residents []resident, _ error) {
	if len(owners) == 0 {
		return nil, nil
	}
	pods, err := d.podsOn(ctx, node)
	if err != nil {
		return nil, err
	}
	best := map[rollout.Owner]*pod{}
	for _, p := range pods {
		if owner, _ := p.owner(); best[owner] == nil || !best[owner].ready() && p.DeletionTimestamp == nil {
			best[owner] = p
		}
	}
	for _, owner := range owners {
		r := resident{owner, best[owner]}
		if kind, namespace, name := owner.Split(); !r.ready() && kind != staticPod {
			daemonSet, err := d.view.Get(ctx, functions.DaemonSets.Ref(namespace, name))
			if err != nil {
				return nil, err
			}
			if daemonSet == nil {
				continue
			}
		}
		residents = append(residents, r)
	}
	return residents, nil
}
