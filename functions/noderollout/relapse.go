package noderollout

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
)

// fewNodes is how many done nodes are always listed. Beyond that, the DaemonSets tell whether a list is needed.
const fewNodes = 100

// look is the result of looking at the done nodes again, which a decision does at most once.
type look struct {
	taken bool
	// doubt is a harm that may still pass. Nothing starts meanwhile.
	doubt string
	// relapsed are the entries for the nodes that have gone bad.
	relapsed []rollout.NodeStatus
}

type daemonSet struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		Selector metav1.LabelSelector `json:"selector"`
	} `json:"spec"`
	Status struct {
		Desired      int `json:"desiredNumberScheduled"`
		Ready        int `json:"numberReady"`
		Misscheduled int `json:"numberMisscheduled"`
	} `json:"status"`
}

// short also holds if a node with one of its pods is not Ready: Kubernetes then marks the pod as not ready, and taints the node.
func (s *daemonSet) short() bool {
	return s.Status.Ready < s.Status.Desired || s.Status.Misscheduled > 0
}

// lookAgain fails the done nodes that have gone bad, and returns a doubt about one, or "".
func (d *decision) lookAgain(ctx context.Context) (string, error) {
	if d.look.taken || d.status.Totals().Done == 0 {
		return d.look.doubt, nil
	}
	d.look.taken = true
	suspects, err := d.suspects(ctx)
	if err != nil {
		return "", err
	}
	for _, name := range suspects {
		n, record, err := d.readDone(ctx, name)
		if err == nil && n != nil {
			err = d.examineDone(ctx, n, record)
		}
		if err != nil {
			return "", err
		}
	}
	return d.look.doubt, nil
}

// suspects names the done nodes that are not Ready, or have a DaemonSet's pod that is not.
func (d *decision) suspects(ctx context.Context) (names []string, _ error) {
	daemonSets, err := functions.List[daemonSet](ctx, d.view, functions.Query{Kind: functions.DaemonSets})
	if err != nil {
		return nil, err
	}
	totals := d.status.Totals()
	widespread := slices.ContainsFunc(daemonSets, func(s *daemonSet) bool { return s.Status.Ready >= totals.Nodes })
	short := slices.DeleteFunc(daemonSets, func(s *daemonSet) bool { return !s.short() })
	if widespread && len(short) == 0 && totals.Done > fewNodes && !d.view.Sweeping() {
		return nil, nil
	}
	troubled := map[string]bool{}
	for _, s := range short {
		query := functions.Query{Kind: functions.Pods, Namespace: s.Namespace, Labels: selectorText(&s.Spec.Selector), Columns: "Ready,Node"}
		for p, err := range functions.Rows(ctx, d.view, query, podFromRow) {
			if err != nil {
				return nil, err
			}
			troubled[p.Spec.NodeName] = troubled[p.Spec.NodeName] || !p.ready()
		}
	}
	for n, err := range api.NodeHealths(ctx, d.view, d.rules.AtVersion().String()) {
		if err != nil {
			return nil, err
		}
		if n.Status.NotReady() || troubled[n.Metadata.Name] {
			names = append(names, n.Metadata.Name)
		}
	}
	return names, nil
}

// podFromRow reads a count of ready containers such as 1/2, and a node.
func podFromRow(cells []string) (*pod, error) {
	p := &pod{}
	p.Spec.NodeName = cells[1]
	if ready, all, _ := strings.Cut(cells[0], "/"); ready == all {
		p.Status.Conditions = []rollout.Condition{{Type: string(corev1.PodReady), Status: corev1.ConditionTrue}}
	}
	return p, nil
}

// readDone returns a node that a Job of this round has changed, or nil. One that is in another's maintenance, or that an
// autoscaler removes, may be down for that reason.
func (d *decision) readDone(ctx context.Context, name string) (*rollout.Node, rollout.Record, error) {
	known := func(n rollout.NodeStatus) bool { return n.Name == name }
	if d.inProgress(name) || slices.ContainsFunc(d.look.relapsed, known) {
		return nil, rollout.Record{}, nil
	}
	n, err := functions.Get[rollout.Node](ctx, d.view, functions.Nodes.Ref("", name))
	if n == nil {
		return nil, rollout.Record{}, err
	}
	record := d.rules.Mark.RecordOn(n)
	ofThisRound := record.Job != "" && record.Time.After(d.status.RoundStart.Time) && d.rules.AtVersion().Matches(labels.Set(n.Labels))
	if !ofThisRound || n.Leaving() || n.Labels[api.CordonedFor] != "" {
		return nil, record, nil
	}
	return n, record, nil
}

func (d *decision) examineDone(ctx context.Context, n *rollout.Node, record rollout.Record) error {
	if !n.Ready() {
		d.relapse(n, record, "it is not Ready", nil)
		return nil
	}
	residents, err := d.readResidents(ctx, n.Name, record.Residents)
	for _, r := range residents {
		if r.ready() || r.pod == nil {
			continue
		}
		grace := d.minReady()
		if r.pod.DeletionTimestamp != nil || r.pod.CreationTimestamp.After(record.Time.Time) && r.pod.restarts() == 0 {
			grace = d.timeout() // The DaemonSet itself is being updated.
		}
		since := cmp.Or(r.pod.DeletionTimestamp, new(metav1.NewTime(r.pod.readySince())))
		if d.passed(since.Add(grace)) {
			d.relapse(n, record, r.trouble(), nil)
			break
		}
		d.doubt(n, r.trouble())
	}
	return err
}

func (d *decision) doubt(n *rollout.Node, trouble string) {
	d.look.doubt = cmp.Or(d.look.doubt, fmt.Sprintf("Waiting for node %s, which is done: %s", n.Name, trouble))
	d.lookAgainAt(d.now.Add(healthPoll))
}

func (d *decision) relapse(n *rollout.Node, record rollout.Record, trouble string, workloads []rollout.Workload) {
	entry := d.entryFor(n, rollout.StepCheck)
	entry.Phase, entry.Reason, entry.ChangedBy = rollout.Failing, relapsed, record.Job
	entry.Message = fmt.Sprintf("Node %s was done after Job %s, and has since gone bad: %s", n.Name, record.Job, trouble)
	entry.Baseline = &rollout.Baseline{Residents: record.Residents, Workloads: workloads}
	d.look.relapsed = append(d.look.relapsed, entry)
}

// enterRelapsed adds to the status what a look has found. The next decision has those nodes cordoned.
func (d *decision) enterRelapsed() {
	for _, entry := range d.look.relapsed {
		zone := d.zone(entry.Zone)
		zone.Done = max(zone.Done-1, 0)
		d.status.Rolled = max(d.status.Rolled-1, 0)
		d.status.Nodes = append(d.status.Nodes, entry)
	}
	d.look.relapsed = nil
}

// lookForHarm is lookAgain for a drained node. A done node may have had no workload until this drain moved pods there, so
// those must be ready before the version takes another node.
func (w *work) lookForHarm(ctx context.Context) (string, error) {
	doubt, err := w.lookAgain(ctx)
	if doubt != "" || err != nil || w.status.Totals().Done == 0 {
		return doubt, err
	}
	for _, workload := range w.baseline().Workloads {
		now, err := w.readWorkload(ctx, workload.Owner)
		if err == nil && now.ready < w.needed(workload, now) {
			err = w.examineMoved(ctx, workload, now.pods)
		}
		if err != nil {
			return "", err
		}
	}
	return w.look.doubt, nil
}

func (w *work) examineMoved(ctx context.Context, workload rollout.Workload, among functions.Query) error {
	for p, err := range w.podsOf(ctx, workload.Owner, among) {
		if err != nil {
			return err
		}
		if p.ready() || p.Spec.NodeName == "" || p.CreationTimestamp.Before(&w.Entered) {
			continue
		}
		n, record, err := w.readDone(ctx, p.Spec.NodeName)
		if err != nil {
			return err
		}
		if n == nil {
			continue
		}
		trouble := fmt.Sprintf("a pod of %s that has moved there is not ready", workload.Owner)
		if w.passed(p.CreationTimestamp.Add(w.timeout())) {
			workload.Here = 0
			w.relapse(n, record, trouble, []rollout.Workload{workload})
		} else {
			w.doubt(n, trouble)
		}
	}
	return nil
}
