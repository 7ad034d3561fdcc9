//go:build cluster

package realcluster

import (
	"slices"
	"time"

	"github.com/clusterfn/clusterfn/internal/control/dispatch"

	corev1 "k8s.io/api/core/v1"

	"github.com/clusterfn/clusterfn/functions"
)

// checkAwake follows a pod that was started at a time for one event. It counts as awake until it is gone from
// the API server, since it holds its share of the node until then.
func (c cluster) checkAwake(cause, pod string, start time.Time) {
	c.Helper()
	ref := functions.Pods.Ref(home, pod)
	c.await(pod+" to be told to stop", func() bool {
		found := get[corev1.Pod](c, ref)
		return found == nil || found.DeletionTimestamp != nil
	})
	c.figure("Awake for "+cause+", until the pod is told to stop", "%s", seconds(time.Since(start)))
	c.awaitGone(ref)
	c.within("Awake for "+cause+", until the pod is gone", time.Since(start), time.Minute)
}

// ping has a real PingSource start a sleeping function, and a sweep.
func (c cluster) ping() {
	c.configure(volumeClaim, "CLUSTERFN_SWEEP_PERIOD=1m")
	defer c.configure(volumeClaim, rarePings)
	c.awaitHealthy(volumeClaim)

	// Knative starts each new revision once. Only a later pod is a ping's.
	c.await("the new revision's sweeps to end", func() bool { return !slices.ContainsFunc(c.podsOf(volumeClaim), isRunning) })
	selector := serviceLabel + "=" + unitOf(volumeClaim)
	earlier := c.names(functions.Pods, selector)
	var pod string
	sweeps := c.watchSweeps(volumeClaim)
	c.await("a ping to start a pod", func() bool {
		later := slices.DeleteFunc(c.names(functions.Pods, selector), func(name string) bool { return slices.Contains(earlier, name) })
		if len(later) > 0 {
			pod = later[0]
		}
		return pod != ""
	})
	c.checkAwake("one ping", pod, get[corev1.Pod](c, functions.Pods.Ref(home, pod)).CreationTimestamp.Time)
	c.awaitSweep(sweeps, dispatch.CausePing)
}
