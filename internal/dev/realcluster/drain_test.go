//go:build cluster

package realcluster

import (
	"slices"
	"syscall"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/clusterfn/clusterfn/functions"
)

const drained, drainedCount = "app=drained", 10

var requests = custom("maintenance.nvidia.com/v1alpha1", "NodeMaintenance", "nodemaintenances")

// drain times node-maintenance and kubectl drain in turn, on the same pods.
func (c cluster) drain() {
	if c.awaitAsleep(nodeMaintenance); !isStandalone() {
		c.figure("Request to Ready, 10 pods, from zero", "%s", seconds(c.drainByRequest()))
	}
	var ours, kubectls []time.Duration
	for range 3 {
		ours, kubectls = append(ours, c.drainByRequest()), append(kubectls, c.drainByKubectl())
	}
	c.figure("Request to Ready, 10 pods, warm (median of 3)", "%s", seconds(median(ours)))
	c.figure("kubectl drain of the same pods (median of 3)", "%s", seconds(median(kubectls)))
}

func (c cluster) drainByRequest() time.Duration {
	c.addWorkload()
	// Starting the pods can outlast the function's idle time. An event that changes nothing keeps it warm.
	if len(c.podsOf(nodeMaintenance)) > 0 {
		c.answerTime("warm")
	}
	start := time.Now()
	request := c.requestDrain(true)
	c.await("the request to be Ready", func() bool { return get[object](c, request).is("Ready") })
	took := time.Since(start)
	if left := len(c.pods(work, drained)); left > 0 || !c.isCordoned() {
		c.Errorf("the request is Ready with %d pods left, and the cordon %t", left, c.isCordoned())
	}
	c.release(request)
	if c.isCordoned() {
		c.Fatal("the node is still cordoned after the release")
	}
	return took
}

func (c cluster) drainByKubectl() time.Duration {
	c.addWorkload()
	defer c.kubectl("uncordon", c.node)
	start := time.Now()
	c.kubectl("drain", c.node, "--pod-selector", drained, "--force", "--timeout", patience.String())
	return time.Since(start)
}

// restart kills the function's process while a budget holds its drain. No event follows, since it has no
// source on pods or budgets.
func (c cluster) restart() {
	request := c.startHeldDrain()
	sweeps := c.watchSweeps(nodeMaintenance)
	pods := slices.DeleteFunc(c.podsOf(nodeMaintenance), func(pod *corev1.Pod) bool { return !isRunning(pod) })
	if len(pods) != 1 {
		c.Fatalf("%d pods run the drain, want 1", len(pods))
	}
	c.helperOn(pods[0].Spec.NodeName, "kill", idOf(functionIn(pods[0])))
	killed := time.Now()
	c.liftBudget()
	c.await("the container to have been killed", func() bool {
		pod := get[corev1.Pod](c, functions.Pods.Ref(home, pods[0].Name))
		if pod == nil {
			c.Fatal("the pod went away before its container was restarted")
		}
		ended := functionIn(pod).LastTerminationState.Terminated
		return ended != nil && ended.ExitCode == 128+int32(syscall.SIGKILL)
	})
	c.await("the drain to go on", func() bool { return get[object](c, request).is("Ready") })
	c.within("Process killed in mid-drain, until Ready", time.Since(killed), 30*time.Second)
	if isStandalone() {
		c.awaitSweep(sweeps, "start")
	} else {
		c.awaitSweep(sweeps, "restart")
	}
	c.release(request)
}

// startHeldDrain returns once a budget blocks the drain.
func (c cluster) startHeldDrain() (request functions.Ref) {
	c.Helper()
	c.addWorkload()
	c.applyYAML(`{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {namespace: %s, name: hold},
  spec: {minAvailable: %d, selector: {matchLabels: {app: drained}}}}`, work, drainedCount)
	c.afterwards("delete", "pdb", "-n", work, "hold")
	// With a cordon, the subjects that run meanwhile could start no pod on a cluster of one node.
	request = c.requestDrain(false)
	c.await("the budget to block the drain", func() bool { return get[object](c, request).is("Blocked") })
	c.sleep(3 * time.Second) // The events of the function's own writes pass, since one could resume the drain.
	return request
}

func (c cluster) liftBudget() {
	c.Helper()
	c.kubectl("patch", "pdb", "-n", work, "hold", "-p", `{"spec": {"minAvailable": 0}}`)
}

// finishHeldDrain waits for the pods that began a drain to go, and then expects another to finish it.
func (c cluster) finishHeldDrain(what string, request functions.Ref, stopped []*corev1.Pod) {
	c.Helper()
	for _, pod := range stopped {
		c.awaitGone(functions.Pods.Ref(home, pod.Name))
	}
	start := time.Now()
	c.liftBudget()
	c.await("the drain to go on", func() bool { return get[object](c, request).is("Ready") })
	c.within(what+", from the budget's end to Ready", time.Since(start), 30*time.Second)
	c.release(request)
}

func functionIn(pod *corev1.Pod) corev1.ContainerStatus {
	containers := pod.Status.ContainerStatuses
	return containers[slices.IndexFunc(containers, func(container corev1.ContainerStatus) bool { return container.Name == "function" })]
}

// addWorkload starts the pods to drain. They have no controller, so that no replacement adds to the times.
func (c cluster) addWorkload() {
	c.Helper()
	for i := range drainedCount {
		c.applyYAML(`{apiVersion: v1, kind: Pod, metadata: {namespace: %s, name: drained-%d, labels: {app: drained}},
  spec: {nodeName: %q, containers: [{name: idle, image: %q}]}}`, work, i, c.node, c.helperImage)
	}
	c.awaitRunning(drained, drainedCount)
}

// requestDrain asks for the workload alone, so that Knative's pods stay on the node.
func (c cluster) requestDrain(cordon bool) functions.Ref {
	c.Helper()
	c.applyYAML(`{apiVersion: %s, kind: NodeMaintenance, metadata: {namespace: %s, name: drain},
  spec: {nodeName: %q, requestorID: test, cordon: %t, drainSpec: {podSelector: %q, force: true}}}`, requests.APIVersion, work, c.node, cordon, drained)
	return requests.Ref(work, "drain")
}

func (c cluster) release(request functions.Ref) {
	c.Helper()
	c.delete(request)
	c.awaitGone(request)
}

func (c cluster) isCordoned() bool {
	return get[corev1.Node](c, functions.Nodes.Ref("", c.node)).Spec.Unschedulable
}
