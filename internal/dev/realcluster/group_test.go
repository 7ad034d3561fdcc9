//go:build cluster

package realcluster

import (
	"cmp"
	"fmt"
	"net"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/knative"
)

func (c cluster) idleGroup() {
	c.awaitAsleep(annotatePV)
	for _, kind := range []functions.Kind{knative.Services, knative.Triggers, knative.Brokers} {
		if got := c.names(kind, ""); !slices.Equal(got, []string{*group}) {
			c.Errorf("got the %s %q, want one for the group", kind.Resource, got)
		}
	}
	c.figure("Idle: the group's sources", "%s", c.memory(c.pods(home, "")))
}

// hungMember has a webhook that never answers hold each of annotate-pv's writes, and times another member beside it.
func (c cluster) hungMember() {
	healthy := c.medianAnswerTime()
	c.applyYAML(`
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: hang, labels: {%s: "true"}}
webhooks:
- name: hang.example.com
  admissionReviewVersions: [v1]
  sideEffects: None
  timeoutSeconds: 30
  clientConfig: {url: "https://%s/"}
  rules: [{apiGroups: [""], apiVersions: [v1], operations: [UPDATE], resources: [persistentvolumes]}]
  matchConditions: [{name: member, expression: "request.userInfo.username.endsWith(':annotate-pv')"}]`, ownLabel, c.startMute())
	c.afterwards("delete", "validatingwebhookconfiguration", "hang", "--ignore-not-found")
	c.sleep(2 * time.Second)        // The API server takes a moment to use a webhook.
	const batch, count = "hung", 40 // That is more than it has workers.
	for i := range count {
		c.must(c.addVolume(batch, i))
	}
	annotated := func() int {
		volumes := list[corev1.PersistentVolume](c, functions.PersistentVolumes, "", ownLabel+"="+batch)
		return len(slices.DeleteFunc(volumes, func(volume *corev1.PersistentVolume) bool { return volume.Annotations[provisionedBy] != csiDriver }))
	}
	c.within("Request answered beside a member that hangs (median of 9)", c.medianAnswerTime(), 2*healthy+250*time.Millisecond)
	c.figure("The same with none that hangs", "%s", seconds(healthy))
	if early := annotated(); early > 0 {
		c.Errorf("%d volumes were annotated, so the member did not hang", early)
	}
	c.kubectl("delete", "validatingwebhookconfiguration", "hang")
	c.await("the member to catch up", func() bool { return annotated() == count })
}

// startMute returns the address of a pod that takes connections, and says nothing.
func (c cluster) startMute() string {
	c.applyYAML(`{apiVersion: v1, kind: Pod, metadata: {namespace: %s, name: mute, labels: {app: mute}},
  spec: {containers: [{name: helper, image: %q, args: [mute, ":8443"]}]}}`, work, c.helperImage)
	c.afterwards("delete", "pod", "-n", work, "mute")
	c.awaitRunning("app=mute", 1)
	return net.JoinHostPort(c.pods(work, "app=mute")[0].Status.PodIP, "8443")
}

func (c cluster) medianAnswerTime() time.Duration {
	var times []time.Duration
	for i := range 9 {
		times = append(times, c.answerTime(fmt.Sprint("timed-", i)))
	}
	return median(times)
}

// regroup moves node-maintenance into a group and out again, each time while a budget holds a drain.
func (c cluster) regroup() {
	for _, to := range []string{"moved", ""} {
		c.Run("to "+cmp.Or(to, "none"), func(t *testing.T) {
			c := c.in(t)
			request := c.startHeldDrain()
			began := slices.Concat(c.podsOf(nodeMaintenance), c.podsOf("moved"))
			c.run(c.path("clusterfn"), "manifests", nodeMaintenance, "-o", c.path("deploy"), "--images", c.path("images.txt"), "--group="+to)
			c.kubectl("apply", "-k", c.path("deploy", cmp.Or(to, nodeMaintenance)))
			c.run("sh", "-ec", c.awaitOnlyLeftovers(nodeMaintenance))
			c.finishHeldDrain("Moved to the group "+cmp.Or(to, "none")+" in mid-drain", request, began)
			c.awaitHealthy(nodeMaintenance, "--probe")
		})
	}
}
