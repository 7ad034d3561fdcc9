//go:build cluster

package realcluster

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/knative"
)

const namespaceInterval, longestWait = 4 * time.Second, 30 * time.Second

// newNamespaces makes a request in each of a row of new namespaces, while under Knative each of those rolls the source's pod.
func (c cluster) newNamespaces() {
	const count = 12
	sweeps := c.watchSweeps(nodeMaintenance)
	made, waited := map[functions.Ref]time.Time{}, map[functions.Ref]time.Duration{}
	for start := time.Now(); len(waited) < count; c.sleep(200 * time.Millisecond) {
		if len(made) < count && time.Since(start) >= time.Duration(len(made))*namespaceInterval {
			namespace := fmt.Sprintf("%s-new-%d", work, len(made))
			c.addNamespace(namespace)
			made[c.addIdleRequest(namespace, "new")] = time.Now()
		}
		for request, at := range made {
			if _, done := waited[request]; !done && (c.isAnswered(request) || time.Since(at) > 2*longestWait) {
				waited[request] = time.Since(at)
			}
		}
	}
	// A release makes the function look at the other requests, so none came sooner.
	for request := range made {
		c.delete(request)
	}
	times := slices.Collect(maps.Values(waited))
	c.figure("Request in a new namespace, one every 4 s: median wait", "%s", seconds(median(times)))
	c.within("Request in a new namespace, one every 4 s: longest wait", slices.Max(times), longestWait)
	if !isStandalone() {
		c.awaitSweep(sweeps, "source")
	}
}

// namedNamespaces expects no source to roll once the functions that watch all namespaces are given a list.
func (c cluster) namedNamespaces() {
	for _, function := range []string{expandTemplate, nodeMaintenance} {
		c.configure(function, "CLUSTERFN_WATCH_NAMESPACES="+work+","+openEBS)
		defer c.configure(function, "CLUSTERFN_WATCH_NAMESPACES=")
	}
	c.awaitHealthy()
	before := c.awaitSourcePods()
	for i := range 3 {
		c.addNamespace(fmt.Sprintf("%s-unwatched-%d", work, i))
		c.sleep(namespaceInterval)
	}
	if after := c.names(functions.Pods, sourcePods); !slices.Equal(after, before) {
		c.Errorf("new namespaces turned the source pods %q into %q", before, after)
	}
	c.within("Request in a named namespace", c.answerTime("named"), longestWait)
}

// awaitSourcePods waits until no source is rolling, and returns the names of their pods.
func (c cluster) awaitSourcePods() (pods []string) {
	c.Helper()
	c.await("one pod for each source", func() bool {
		c.kubectl("rollout", "status", "deployment", "-n", home, "-l", sourcePods, "--timeout", patience.String())
		pods = c.names(functions.Pods, sourcePods)
		return len(pods) == len(c.names(knative.APIServerSources, ""))
	})
	return pods
}

// addIdleRequest asks for a node that does not exist. The function answers that, and it waits for no other request.
func (c cluster) addIdleRequest(namespace, name string) functions.Ref {
	c.Helper()
	c.applyYAML(`{apiVersion: %s, kind: NodeMaintenance, metadata: {namespace: %s, name: %s}, spec: {nodeName: %[2]s-absent, requestorID: test}}`,
		requests.APIVersion, namespace, name)
	return requests.Ref(namespace, name)
}

func (c cluster) isAnswered(request functions.Ref) bool {
	return len(get[object](c, request).Status.Conditions) > 0
}

// answerTime returns how long node-maintenance takes to answer a request that changes no node.
func (c cluster) answerTime(name string) time.Duration {
	c.Helper()
	start, request := time.Now(), c.addIdleRequest(work, name)
	defer c.release(request)
	c.await("an answer to "+request.String(), func() bool { return c.isAnswered(request) })
	return time.Since(start)
}
