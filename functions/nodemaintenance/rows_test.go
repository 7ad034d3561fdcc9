package nodemaintenance

import (
	"fmt"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
	"github.com/clusterfn/clusterfn/internal/dev/sandbox"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

// Replay cases decide from whole objects, and a served function from rows. Both must say the same.
func TestRowsSayWhatWholeObjectsSay(t *testing.T) {
	cluster := testbed.Start(t)
	testbed.Install(t, cluster, Function(), nil)
	t.Run("nodes", func(t *testing.T) { compareNodeRows(t, cluster) })
	t.Run("requests", func(t *testing.T) { compareRequestRows(t, cluster) })
}

func compareNodeRows(t *testing.T, cluster *sandbox.Cluster) {
	ctx, view := t.Context(), reconcile.NewView(cluster.Client, time.Now)
	want := map[string]bool{}
	for i, ready := range []string{"", "True", "False", "Unknown"} {
		for _, cordoned := range []bool{false, true} {
			name, conditions := fmt.Sprintf("n%d-%t", i, cordoned), ""
			if ready != "" {
				conditions = fmt.Sprintf("{type: Ready, status: %q}", ready)
			}
			want[name] = cordoned || i >= 2
			testbed.Must(t, cluster.ApplyYAML(ctx, fmt.Sprintf(
				"{apiVersion: v1, kind: Node, metadata: {name: %s}, spec: {unschedulable: %t}, status: {conditions: [%s]}}", name, cordoned, conditions)))
		}
	}
	for _, query := range []functions.Query{api.NodeRows, {Kind: functions.Nodes}, {Kind: functions.Nodes, Columns: "Name,NotPrinted"}} {
		down := map[string]bool{}
		for n, err := range functions.Rows(ctx, view, query, api.HealthFromRow) {
			testbed.Must(t, err)
			down[n.Metadata.Name] = n.Unavailable()
		}
		if diff := cmp.Diff(want, down); diff != "" {
			t.Errorf("with the columns %q: %s", query.Columns, diff)
		}
	}
}

func compareRequestRows(t *testing.T, cluster *sandbox.Cluster) {
	ctx, view := t.Context(), reconcile.NewView(cluster.Client, time.Now)
	condition := func(kind, status, reason string) string {
		return fmt.Sprintf(`{type: %s, status: %q, reason: %s, message: "a, \"b\"", lastTransitionTime: "2026-01-01t00:00:00z"}, `, kind, status, reason)
	}
	pending := condition("Ready", "False", "Pending")
	count := 0
	for _, conditions := range []string{
		"", pending, pending + condition("SlotClaimed", "True", "Claimed"), pending + condition("Blocked", "True", api.NodeNotFound),
		pending + condition("Held", "False", "Released"), condition("Held", "True", "ByOwner") + condition("Ready", "True", "Ready"),
	} {
		for _, finalizers := range []string{"example.com/audit", "example.com/audit, " + api.Finalizer} {
			for i, joiners := range []string{"", "", `nic, "a,\"b"`} {
				count++
				ref := api.Requests.Ref(fmt.Sprint("team-", i), fmt.Sprint("r", count))
				testbed.Must(t, cluster.ApplyYAML(ctx, fmt.Sprintf(`{apiVersion: %s, kind: NodeMaintenance, metadata: {namespace: %s, name: %s, finalizers: [%s]},
						spec: {requestorID: driver, nodeName: n1, additionalRequestors: [%s]}, status: {conditions: [%s]}}`,
					ref.Kind.APIVersion, ref.Namespace, ref.Name, finalizers, joiners, conditions)))
				if i > 0 {
					testbed.Must(t, kube.DeleteNow(ctx, cluster.Client, ref))
				}
			}
		}
	}
	rows, err := listQueue(ctx, view)
	testbed.Must(t, err)
	whole, err := functions.List[api.NodeMaintenance](ctx, view, allRequests)
	if testbed.Must(t, err); len(rows) != count || !rows[0].Abridged() {
		t.Fatalf("%d requests gave %d rows, or whole objects", count, len(rows))
	}
	gist := func(r *api.NodeMaintenance) string {
		return fmt.Sprintln(refOf(r), r.ResourceVersion, r.CreationTimestamp.Unix(), r.Spec.NodeName, r.Spec.RequestorID, r.Holders(),
			r.Phase(), r.Condition(api.ConditionReady).Message, r.HoldsSlot(), r.Queued(), r.Unfit(), r.Ending(), slotClaimed(r))
	}
	for i := range whole {
		if diff := cmp.Diff(gist(whole[i]), gist(rows[i])); diff != "" {
			t.Errorf("(-whole +row) %s", diff)
		}
	}
}
