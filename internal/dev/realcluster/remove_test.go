//go:build cluster

package realcluster

import (
	"context"
	"strings"

	"github.com/clusterfn/clusterfn/functions"
)

const roleKinds = "clusterrolebindings,clusterroles,rolebindings,roles"

func (c cluster) uninterrupted() cluster {
	c.ctx = context.WithoutCancel(c.ctx)
	return c
}

// remove deletes all that a run can have made, wherever it stopped. A step that fails does not stop the rest.
func (c cluster) remove() {
	c = c.uninterrupted()
	c.Log("Removing all that was installed")
	step := func(args ...string) string {
		output, err := c.tryKubectl(args...)
		if err != nil {
			c.Error(err)
		}
		return output
	}
	// The roles go first, so that no function writes any more.
	step("delete", roleKinds, "-A", "-l", functionLabel, "--wait=false")
	step("delete", "namespace", home, "--ignore-not-found", "--wait=false")
	step("delete", "namespaces,persistentvolumes", "-l", ownLabel, "--wait=false")
	step("delete", "validatingwebhookconfigurations,validatingadmissionpolicybindings,validatingadmissionpolicies", "-l", ownLabel)
	step("delete", "csidriver", csiDriver, "--ignore-not-found")
	step("uncordon", "-l", "clusterfn.dev/cordoned-for")
	step("uncordon", c.node)
	step("label", "nodes", "--all", "clusterfn.dev/cordoned-for-", rolloutMark+"-")
	step("annotate", "nodes", "--all", "clusterfn.dev/last-released-")

	for _, kind := range []functions.Kind{rollouts, requests, claims, replicas} {
		name := kind.Resource + "." + kind.Group()
		if step("get", "crd", name, "--ignore-not-found", "-o", "name") == "" {
			continue
		}
		for line := range strings.Lines(step("get", name, "-A", "--no-headers", "-o", "custom-columns=:metadata.namespace,:metadata.name")) {
			held := strings.Fields(line)
			// One that has gone meanwhile is no error. One that stays fails the deletion of its CRD.
			_, _ = c.tryKubectl("patch", name, "-n", held[0], held[1], "--type=merge", "-p", `{"metadata": {"finalizers": null}}`)
		}
	}
	step("delete", "--filename="+strings.Join(crdFiles, ","), "--ignore-not-found", "--timeout=1m")
	step("delete", "namespace", home, "--ignore-not-found", "--timeout=3m")
	step("delete", "namespaces,persistentvolumes", "-l", ownLabel, "--timeout=2m")
	// Events about volumes and nodes are kept in the namespace default.
	step("delete", "--raw", "/api/v1/namespaces/default/events?labelSelector="+functionLabel)
}
