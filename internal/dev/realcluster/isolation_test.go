//go:build cluster

package realcluster

import (
	"time"

	"github.com/clusterfn/clusterfn/internal/control/knative"
)

// isolation times annotate-pv before and while cloudflow-app's events are stuck.
func (c cluster) isolation() {
	healthy := c.annotateWarm()
	c.breakBroker()
	// In a shared Broker, each event would wait for the dead subscriber's retries.
	c.within("Volume to annotated beside a broken function (median of 9)", c.annotateWarm(), 2*healthy+250*time.Millisecond)
}

// breakBroker gives cloudflow-app's Broker a subscriber that refuses every connection and is retried slowly, and
// has the function's source send events. It lasts until the test ends.
func (c cluster) breakBroker() {
	c.Helper()
	c.afterwards("delete", "configmaps", "-n", work, "-l", ownLabel)
	c.afterwards("delete", "-n", home, "--ignore-not-found", "trigger/dead", "service/dead")
	c.applyYAML(`
{apiVersion: v1, kind: Service, metadata: {namespace: %[1]s, name: dead}, spec: {selector: {app: dead}, ports: [{port: 80}]}}
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata: {namespace: %[1]s, name: dead}
spec:
  broker: %[2]s
  delivery: {retry: 3, backoffPolicy: linear, backoffDelay: PT5S}
  subscriber: {ref: {apiVersion: v1, kind: Service, name: dead}}`, home, get[object](c, knative.Triggers.Ref(home, unitOf(cloudflowApp))).Spec.Broker)
	c.await("the dead Trigger to be subscribed", func() bool { return get[object](c, knative.Triggers.Ref(home, "dead")).is("Ready") })
	for i := range 10 {
		c.applyYAML(`{apiVersion: v1, kind: ConfigMap,
  metadata: {namespace: %s, name: event-%d, labels: {app.kubernetes.io/managed-by: cloudflow, %s: "true"}}}`, work, i, ownLabel)
	}
}
