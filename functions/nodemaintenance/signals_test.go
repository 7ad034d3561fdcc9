package nodemaintenance_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

func TestTheQueueAndTheOldestStallAreMeasured(t *testing.T) {
	b, start := newBed(t), time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	condition := func(conditionType, status, reason string, after time.Duration) string {
		return fmt.Sprintf(`{type: %s, status: "%s", reason: %s, message: why, lastTransitionTime: %q}`, conditionType, status, reason, start.Add(after).Format(time.RFC3339))
	}
	pending, draining := condition("Ready", "False", "Pending", -time.Hour), condition("Ready", "False", "Draining", -time.Hour)
	for name, conditions := range map[string]string{
		"first": pending, "second": pending, "draining": draining,
		"no-node": pending + "," + condition("Blocked", "True", api.NodeNotFound, time.Minute),
		"oldest":  draining + "," + condition("Blocked", "True", "EvictionRefused", 0),
	} {
		testbed.Must(t, b.Cluster.ApplyYAML(t.Context(), fmt.Sprintf(`{apiVersion: %s, kind: NodeMaintenance, metadata: {namespace: default, name: %s, finalizers: [%s]},
  spec: {nodeName: %[2]s, requestorID: test}, status: {conditions: [%[4]s]}}`, api.Requests.APIVersion, name, api.Finalizer, conditions)))
	}
	client, err := kube.Connect(b.AsFunction, 1)
	testbed.Must(t, err)
	check := b.Checks[slices.IndexFunc(b.Checks, func(check functions.Check) bool { return check.Name == "the queue and stalls" })]
	for age, want := range map[time.Duration]string{
		10 * time.Minute: "maintenance_queued_requests=2 maintenance_oldest_stall_seconds=600 fails=false",
		2 * time.Hour:    "maintenance_queued_requests=2 maintenance_oldest_stall_seconds=7200 fails=true",
	} {
		view := reconcile.NewView(client, func() time.Time { return start.Add(age) })
		gauges, err := b.Measure(t.Context(), view)
		testbed.Must(t, err)
		findings, err := check.Run(t.Context(), view)
		testbed.Must(t, err)
		got := ""
		for _, gauge := range gauges {
			got += fmt.Sprintf("%s=%v ", gauge.Name, gauge.Value)
		}
		_, fails := reconcile.Hold(findings)
		if diff := cmp.Diff(want, got+fmt.Sprint("fails=", fails)); diff != "" {
			t.Error(diff)
		}
	}
}
