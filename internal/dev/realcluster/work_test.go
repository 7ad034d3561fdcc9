//go:build cluster

package realcluster

import (
	"time"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

const byoh = "infrastructure.cluster.x-k8s.io/v1beta1"

var (
	machines         = custom("cluster.x-k8s.io/v1beta1", "Machine", "machines")
	byoMachines      = custom(byoh, "ByoMachine", "byomachines")
	installerConfigs = custom(byoh, "K8sInstallerConfig", "k8sinstallerconfigs")
	claims           = custom("cstor.openebs.io/v1", "CStorVolumeConfig", "cstorvolumeconfigs")
	replicas         = custom("cstor.openebs.io/v1", "CStorVolumeReplica", "cstorvolumereplicas")
	applications     = custom("cloudflow.lightbend.com/v1alpha1", "CloudflowApplication", "cloudflowapplications")
)

// template has expand-template clone a template, and the garbage collector take the child with its owner.
func (c cluster) template() {
	start := time.Now()
	owner, child := c.addOwner()
	c.figure("Owner to child", "%s", seconds(time.Since(start)))
	if got := objects.Text(get[objects.Tree](c, child), "spec", "bundleType"); got != "k8s" {
		c.Errorf("the child has the bundleType %q, and its template k8s", got)
	}
	c.delete(owner)
	c.awaitGone(child)
}

// addOwner makes a ByoMachine, and waits for its child.
func (c cluster) addOwner() (owner, child functions.Ref) {
	c.Helper()
	c.apply(c.fixture(work, "functions/expandtemplate/testdata/cluster.yaml")...)
	c.applyYAML(`
apiVersion: %s
kind: ByoMachine
metadata:
  namespace: %s
  name: m1
  labels: {cluster.x-k8s.io/cluster-name: prod}
  ownerReferences: [{apiVersion: %s, kind: Machine, name: machine, uid: %q}]
spec:
  installerRef: {apiVersion: %[1]s, kind: K8sInstallerConfigTemplate, name: worker}`,
		byoh, work, machines.APIVersion, get[object](c, machines.Ref(work, "machine")).UID)
	owner, child = byoMachines.Ref(work, "m1"), installerConfigs.Ref(work, "m1")
	c.await("the child", func() bool { return get[object](c, child) != nil })
	return owner, child
}

// claim has volume-claim bind a claim, and release it.
func (c cluster) claim() {
	// A target's pod is privileged, writes to its node and needs OpenEBS's images, so none may start.
	c.applyYAML(`{apiVersion: v1, kind: ResourceQuota, metadata: {namespace: %s, name: no-targets}, spec: {hard: {pods: "0"}}}`, openEBS)
	c.apply(c.fixture(openEBS, "functions/volumeclaim/testdata/objects/pools.yaml")...)
	start, claim := time.Now(), claims.Ref(openEBS, "data")
	c.applyYAML(`
apiVersion: %s
kind: CStorVolumeConfig
metadata: {namespace: %s, name: data, labels: {openebs.io/cstor-pool-cluster: disks}, finalizers: [cvc.openebs.io/finalizer]}
spec: {capacity: {storage: 5Gi}, provision: {capacity: {storage: 5Gi}, replicaCount: 3}}
status: {phase: Pending}`, claims.APIVersion, openEBS)
	c.await("the claim to be Bound", func() bool { return get[object](c, claim).Status.Phase == "Bound" })
	c.figure("Claim to Bound", "%s", seconds(time.Since(start)))
	target := get[object](c, functions.Deployments.Ref(openEBS, "data-target"))
	if count := len(list[object](c, replicas, openEBS, "")); count != 3 || target == nil {
		c.Errorf("the bound claim has %d of 3 replicas, and the target %v", count, target)
	}
	c.release(claim)
}

// streamlet has cloudflow-app run an application, whose streamlet is the helper.
func (c cluster) streamlet() {
	c.applyYAML(`{apiVersion: v1, kind: ServiceAccount, metadata: {namespace: %s, name: cloudflow-app-serviceaccount}}`, work)
	shop := c.fixture(work, "functions/cloudflowapp/testdata/objects/shop.yaml")
	objects.Rewrite(shop[0], "spec.deployments.*.image", func(any) any { return c.helperImage })
	start := time.Now()
	c.apply(shop...)
	c.awaitRunning("com.lightbend.cloudflow/streamlet-name=cart", 1)
	c.figure("Application to its streamlet's pod running", "%s", seconds(time.Since(start)))
	application := applications.Ref(work, "shop")
	c.await("the application's status to name the pod", func() bool {
		return c.kubectl("get", applications.Resource, "-n", work, "shop", "-o", "jsonpath={.status.streamlet_statuses[0].pod_statuses[0].name}") != ""
	})
	c.delete(application)
	c.awaitGone(functions.Deployments.Ref(work, "shop-cart"))
}
