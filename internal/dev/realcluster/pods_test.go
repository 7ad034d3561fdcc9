//go:build cluster

package realcluster

import (
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/clusterfn/clusterfn/functions"
)

const (
	serviceLabel = "serving.knative.dev/service"
	sourcePods   = "eventing.knative.dev/source=apiserver-source-controller"
)

func (c cluster) pods(namespace, selector string) []*corev1.Pod {
	c.Helper()
	return list[corev1.Pod](c, functions.Pods, namespace, selector)
}

func (c cluster) podsOf(function string) []*corev1.Pod {
	c.Helper()
	return c.pods(home, functionLabel+"="+unitOf(function))
}

// awaitAsleep returns at once for a standalone function, which never sleeps.
func (c cluster) awaitAsleep(function string) {
	c.Helper()
	if isStandalone() {
		return
	}
	c.await(function+" to scale to zero", func() bool { return len(c.podsOf(function)) == 0 })
}

func (c cluster) awaitRunning(selector string, count int) {
	c.Helper()
	c.await("the pods "+selector+" to run", func() bool {
		return len(slices.DeleteFunc(c.pods(work, selector), func(pod *corev1.Pod) bool { return !isRunning(pod) })) == count
	})
}

func isRunning(pod *corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodRunning && pod.DeletionTimestamp == nil
}

// idOf returns a container's ID without the name of its runtime.
func idOf(container corev1.ContainerStatus) string {
	_, id, _ := strings.Cut(container.ContainerID, "://")
	return id
}

// startHelpers gives every node a pod that sees the node's processes.
func (c cluster) startHelpers() {
	c.applyYAML(`
apiVersion: apps/v1
kind: DaemonSet
metadata: {namespace: %s, name: helper}
spec:
  selector: {matchLabels: {app: helper}}
  template:
    metadata: {labels: {app: helper}}
    spec:
      hostPID: true
      automountServiceAccountToken: false
      tolerations: [{operator: Exists}]
      containers: [{name: helper, image: %q, securityContext: {runAsUser: 0, capabilities: {add: [SYS_PTRACE]}}}]`, work, c.helperImage)
	c.await("a helper on every node", func() bool {
		status := get[appsv1.DaemonSet](c, functions.DaemonSets.Ref(work, "helper")).Status
		return status.NumberReady > 0 && status.NumberReady == status.DesiredNumberScheduled
	})
}

// helperIn runs the helper program in one of its pods, and returns what it prints.
func (c cluster) helperIn(pod string, args ...string) string {
	c.Helper()
	return c.kubectl(append([]string{"exec", "-n", work, pod, "--", "/ko-app/helper"}, args...)...)
}

func (c cluster) helperOn(node string, args ...string) string {
	c.Helper()
	helpers := c.pods(work, "app=helper")
	i := slices.IndexFunc(helpers, func(pod *corev1.Pod) bool { return pod.Spec.NodeName == node })
	if i < 0 {
		c.Fatalf("node %s has no helper", node)
	}
	return c.helperIn(helpers[i].Name, args...)
}
