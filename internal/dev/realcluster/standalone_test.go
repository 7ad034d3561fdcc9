//go:build cluster

package realcluster

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/command/deployed"
)

// memoryLimit allows for node-rollout, which links CEL.
const memoryLimit = 35 << 20

func (c cluster) idleStandalone() {
	c.await("one pod for each function", func() bool { return len(c.pods(home, "")) == len(allFunctions) })
	if got := c.names(deployed.NetworkPolicies, ""); !slices.Equal(got, allFunctions) {
		c.Errorf("got the NetworkPolicies %q, want one named after each function", got)
	}
	c.figure("Idle: all functions", "%s", c.memory(c.pods(home, "")))
	c.checkMemory("Idle")
}

func (c cluster) memoryAfterWork() { c.checkMemory("After the work above") }

func (c cluster) checkMemory(when string) {
	for _, function := range allFunctions {
		resident, _ := c.bytesOf(c.podsOf(function)...)
		if c.figure(when+": "+function, "%.1f MiB resident", float64(resident)/(1<<20)); resident == 0 || resident >= memoryLimit {
			c.Errorf("%s has %d bytes resident, and the limit is %d", function, resident, memoryLimit)
		}
	}
}

func (c cluster) volumeStandalone() {
	c.figure("Volume to annotated (median of 9)", "%s", seconds(c.annotateWarm()))
}

// ownNode has node-maintenance drain the node that it runs on, itself included.
func (c cluster) ownNode() {
	if len(slices.DeleteFunc(list[corev1.Node](c, functions.Nodes, "", ""), func(n *corev1.Node) bool { return len(n.Spec.Taints) > 0 })) < 2 {
		c.Skip("it needs two untainted nodes")
	}
	own, usual := c.podsOf(nodeMaintenance)[0], c.node
	c.node = own.Spec.NodeName // If this test fails, the removal uncordons that one.
	c.addWorkload()
	const selector = functionLabel + "=" + nodeMaintenance
	c.kubectl("label", "pods", "-n", work, "-l", drained, selector)
	c.applyYAML(`{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {namespace: %s, name: hold},
  spec: {minAvailable: 1, selector: {matchLabels: {app: drained}}}}`, work)
	c.applyYAML(`{apiVersion: %s, kind: NodeMaintenance, metadata: {namespace: %s, name: own},
  spec: {nodeName: %q, requestorID: test, drainSpec: {podSelector: %q, force: true}}}`, requests.APIVersion, work, c.node, selector)
	request := requests.Ref(work, "own")
	c.await("a budget to hold the last workload", func() bool { return get[object](c, request).is("Blocked") && len(c.pods(work, drained)) == 1 })
	if pod := get[corev1.Pod](c, functions.Pods.Ref(home, own.Name)); pod == nil || !isRunning(pod) {
		c.Fatal("the function evicted itself before the workloads")
	}

	start := time.Now()
	c.kubectl("delete", "pdb", "-n", work, "hold")
	c.await("the request to be Ready", func() bool { return get[object](c, request).is("Ready") })
	c.figure("Drain of its own node, from the budget's end to Ready", "%s", seconds(time.Since(start)))
	if pods := c.pods("", selector); len(pods) != 1 || pods[0].Spec.NodeName == c.node {
		c.Errorf("want only the function's pod, on another node:\n%s", c.kubectl("get", "pods", "-A", "-l", selector, "-o", "wide"))
	}
	if c.release(request); c.isCordoned() {
		c.Fatal("the node is still cordoned after the release")
	}
	c.node = usual
}

// move takes annotate-pv from Knative to standalone and back, by the steps in docs/install/standalone.md.
func (c cluster) move() {
	for _, to := range []string{"standalone", "knative"} {
		c.run(c.path("clusterfn"), "manifests", annotatePV, "-o", c.path("deploy"), "--images", c.path("images.txt"), "--runtime", to)
		c.kubectl("apply", "-k", c.path("deploy", annotatePV))
		cures := c.awaitOnlyLeftovers(annotatePV)
		c.annotateOne()
		c.run("sh", "-ec", cures)
		c.awaitHealthy(annotatePV, "--probe")
		c.annotateOne()
	}
}
