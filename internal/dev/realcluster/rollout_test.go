//go:build cluster

package realcluster

import (
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/clusterfn/clusterfn/functions"
)

const rolloutMark = "clusterfn.dev/rollout.test"

var rollouts = custom("clusterfn.dev/v1alpha1", "NodeRollout", "noderollouts")

// rollout drains every untainted node in full, and so evicts Knative and the functions themselves. It also evicts the
// helpers, so only a subject that needs none can follow.
func (c cluster) rollout() {
	var nodes []string
	for _, node := range list[corev1.Node](c, functions.Nodes, "", "") {
		if len(node.Spec.Taints) == 0 {
			nodes = append(nodes, node.Name)
		}
	}
	if len(nodes) < 2 {
		c.Skip("it needs two untainted nodes")
	}
	essential := slices.Concat(c.pods(home, ""), c.pods("knative-serving", ""), c.pods("knative-eventing", ""))

	start := time.Now()
	c.Log(c.run(c.path("clusterfn"), "maintenance", "rollout", "test", "--context", *contextName, "--version", "1", "--timeout", "10m",
		"-l", corev1.LabelHostname+" in ("+strings.Join(nodes, ",")+")", "--force", "--delete-emptydir-data",
		"--image", c.helperImage, "--", "/ko-app/helper", "say", "upgraded $NODE_NAME"))
	c.figure("Rollout of every node, with a full drain and a Job each", "%s for %d nodes", seconds(time.Since(start)), len(nodes))

	pods := c.pods(home, "clusterfn.dev/rollout=test")
	if len(pods) != len(nodes) {
		c.Errorf("%d pods ran on %d nodes", len(pods), len(nodes))
	}
	for _, pod := range pods {
		node := get[corev1.Node](c, functions.Nodes.Ref("", pod.Spec.NodeName))
		if log := c.kubectl("logs", "-n", home, pod.Name); log != "upgraded "+node.Name || node.Labels[rolloutMark] != "1" || node.Spec.Unschedulable {
			c.Errorf("node %s has the labels %v and the cordon %t, after a Job that said %q", node.Name, node.Labels, node.Spec.Unschedulable, log)
		}
	}
	for _, before := range essential {
		if now := get[corev1.Pod](c, functions.Pods.Ref(before.Namespace, before.Name)); now != nil && now.UID == before.UID && slices.Contains(nodes, now.Spec.NodeName) {
			c.Errorf("the pod %s/%s was never evicted", now.Namespace, now.Name)
		}
	}
	c.awaitHealthy(nodeMaintenance, nodeRollout, "--probe")
	c.delete(rollouts.Ref(home, "test"))
	c.awaitGone(rollouts.Ref(home, "test"))
	c.await("its Jobs' pods to go", func() bool { return len(c.pods(home, "clusterfn.dev/rollout=test")) == 0 })
}
