//go:build cluster

package realcluster

import (
	"fmt"
	"slices"
	"strings"

	"github.com/clusterfn/clusterfn/internal/control/knative"

	corev1 "k8s.io/api/core/v1"

	"github.com/clusterfn/clusterfn/functions"
)

// layout checks the objects that carry events to each function, and the user that it runs as.
func (c cluster) layout() {
	for _, kind := range []functions.Kind{knative.Triggers, knative.Brokers} {
		if got := c.names(kind, ""); !slices.Equal(got, allFunctions) {
			c.Fatalf("got the %s %q, want one named after each function", kind.Resource, got)
		}
	}
	pinged := map[string]string{}
	for _, function := range allFunctions {
		want := 1
		if function == cloudflowApp || function == nodeRollout {
			want = 2
		}
		if got := c.names(knative.APIServerSources, functionLabel+"="+function); len(got) != want || !slices.Contains(got, function) {
			c.Errorf("%s has the sources %q, want %d with one named after it", function, got, want)
		}
		if broker := get[object](c, knative.Triggers.Ref(home, function)).Spec.Broker; broker != function {
			c.Errorf("the Trigger of %s is on the Broker %s", function, broker)
		}

		ping := get[object](c, knative.PingSources.Ref(home, function+"-sweep"))
		if ping == nil || len(strings.Fields(ping.Spec.Schedule)) != 6 {
			c.Fatalf("%s needs a PingSource with a schedule of six fields, and has %+v", function, ping)
		}
		for i, unit := range []string{"second", "minute"} {
			when := unit + " " + strings.Fields(ping.Spec.Schedule)[i]
			if other := pinged[when]; other != "" {
				c.Errorf("%s and %s are both pinged in %s", other, function, when)
			}
			pinged[when] = function
		}

		// The doctor has passed, so a pod has run with this spec.
		if spec := c.kubectl("get", "ksvc", "-n", home, function, "-o", "jsonpath={.spec}"); strings.Contains(spec, "runAsUser") {
			c.Errorf("the Service of %s names a user, which OpenShift refuses: %s", function, spec)
		}
	}
}

// idle measures what runs while every function sleeps.
func (c cluster) idle() {
	for _, function := range allFunctions {
		c.awaitAsleep(function)
	}
	pods := c.pods(home, "")
	if want := len(allFunctions) + 2; len(pods) != want {
		c.Errorf("%d pods never sleep, want %d: %q", len(pods), want, c.names(functions.Pods, ""))
	}
	c.figure("Idle: clusterfn's sources", "%s", c.memory(pods))
	c.figure("Idle: Knative itself", "%s", c.memory(append(c.pods("knative-serving", ""), c.pods("knative-eventing", "")...)))
}

func (c cluster) memory(pods []*corev1.Pod) string {
	pods = slices.DeleteFunc(pods, func(pod *corev1.Pod) bool { return !isRunning(pod) })
	resident, proportional := c.bytesOf(pods...)
	return fmt.Sprintf("%d pods, %d MiB resident, %d MiB with shared pages counted once", len(pods), resident>>20, proportional>>20)
}

func (c cluster) bytesOf(pods ...*corev1.Pod) (resident, proportional int64) {
	containers := map[string][]string{}
	for _, pod := range pods {
		for _, container := range pod.Status.ContainerStatuses {
			containers[pod.Spec.NodeName] = append(containers[pod.Spec.NodeName], idOf(container))
		}
	}
	for node, ids := range containers {
		var rss, pss int64
		_, err := fmt.Sscan(c.helperOn(node, append([]string{"memory"}, ids...)...), &rss, &pss)
		c.must(err)
		resident, proportional = resident+rss, proportional+pss
	}
	return resident, proportional
}
