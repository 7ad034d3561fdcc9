//go:build cluster

package realcluster

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/clusterfn/clusterfn/internal/control/knative"

	corev1 "k8s.io/api/core/v1"

	policyv1 "k8s.io/api/policy/v1"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
)

const (
	annotatePV, cloudflowApp, expandTemplate  = "annotate-pv", "cloudflow-app", "expand-template"
	nodeMaintenance, nodeRollout, volumeClaim = "node-maintenance", "node-rollout", "volume-claim"
	// rarePings keeps sweeps out of the measurements.
	rarePings = "CLUSTERFN_SWEEP_PERIOD=24h"
)

var (
	allFunctions = []string{annotatePV, cloudflowApp, expandTemplate, nodeMaintenance, nodeRollout, volumeClaim}
	crdFiles     = []string{
		"deploy/crds/cloudflow-app/cloudflowapplications.cloudflow.lightbend.com.yaml",
		"deploy/crds/node-maintenance/maintenanceoperatorconfigs.maintenance.nvidia.com.yaml",
		"deploy/crds/node-maintenance/nodemaintenances.maintenance.nvidia.com.yaml",
		"deploy/crds/node-rollout/noderollouts.clusterfn.dev.yaml",
		"functions/expandtemplate/testdata/byoh-crds.yaml",
		"functions/expandtemplate/testdata/capi-crds.yaml",
		"functions/volumeclaim/testdata/objects/crds.yaml",
	}
)

func (c cluster) crds() (refs []functions.Ref) {
	for _, file := range crdFiles {
		for _, crd := range c.read(file) {
			refs = append(refs, functions.CustomResourceDefinitions.Ref("", crd.GetName()))
		}
	}
	return refs
}

// checkFit ends the run unless the cluster has what the runtime needs, and nothing that the removal would delete.
func (c cluster) checkFit() {
	for _, kind := range []functions.Kind{knative.Services, knative.Brokers, knative.APIServerSources, knative.PingSources} {
		served, err := c.api.Serves(kind)
		if c.must(err); !served && !isStandalone() {
			c.Fatalf("The %s does not serve %s (%s). Install Knative Serving and Eventing first, or give RUNTIME=standalone.", c.api, kind.Name, kind.APIVersion)
		}
	}
	refs := append(c.crds(), functions.CSIDrivers.Ref("", csiDriver))
	for _, name := range []string{home, work, openEBS, infra} {
		refs = append(refs, functions.Namespaces.Ref("", name))
	}
	var present []string
	for _, ref := range refs {
		if get[metav1.PartialObjectMetadata](c, ref) != nil {
			present = append(present, ref.String())
		}
	}
	present = append(present, strings.Fields(c.kubectl("get", roleKinds, "-A", "-l", functionLabel, "-o", "name"))...)
	if len(present) > 0 {
		c.Fatalf("The %s already holds what these tests would install and then delete. Use a throwaway cluster.\n%s", c.api, strings.Join(present, "\n"))
	}
	for _, node := range list[corev1.Node](c, functions.Nodes, "", "") {
		if !node.Spec.Unschedulable && len(node.Spec.Taints) == 0 {
			c.node = node.Name
		}
	}
	if c.node == "" {
		c.Fatalf("Every node of the %s is cordoned or tainted.", c.api)
	}
}

func (c cluster) path(elements ...string) string {
	return filepath.Join(c.folder, filepath.Join(elements...))
}

func (c cluster) build() {
	c.Log("Building and pushing the images")
	c.run("make", "images", "REGISTRY="+*registry, "BASE_IMAGE="+*baseImage, "DIST="+c.folder, "RUNTIME="+*runtime, "GROUP=")
	c.run("go", "build", "-o", c.folder, "./cmd/clusterfn")
	c.Setenv("KO_DOCKER_REPO", *registry)
	if *baseImage != "" {
		c.Setenv("KO_DEFAULTBASEIMAGE", *baseImage)
	}
	c.helperImage = c.run("ko", "build", "--base-import-paths", "--sbom", "none", "./internal/dev/realcluster/helper")
}

// image returns a function's image, with its digest.
func (c cluster) image(function string) string {
	list, err := os.ReadFile(c.path("images.txt"))
	c.must(err)
	image := regexp.MustCompile(`\S+/` + function + `[:@]\S+`).Find(list)
	if image == nil {
		c.Fatalf("no image of %s in:\n%s", function, list)
	}
	return string(image)
}

// install follows docs/install/install.md, and then each function's page.
func (c cluster) install() {
	c.Log("Installing")
	start := time.Now()
	c.kubectl("apply", "-k", c.path("deploy", "shared"))
	if *group == "" {
		c.kubectl("apply", "-k", c.path("deploy"))
		c.awaitHealthy()
		c.figure("The install of annotate-pv, until the doctor passes", "%s", seconds(time.Since(start)))
	}

	crds := "--filename=" + strings.Join(crdFiles, ",")
	c.kubectl("apply", "--server-side", crds)
	c.kubectl("wait", "--for=condition=Established", crds)
	c.addNamespace(work)
	c.addNamespace(openEBS)
	c.apply(c.fixture(home, "functions/cloudflowapp/testdata/objects/cluster.yaml")...)
	c.applyYAML(`
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: %s}, spec: {}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {namespace: %s, name: openebs-cstor-operator}}`, csiDriver, openEBS)
	c.relaxBudgets()
	c.startHelpers()

	c.render(annotatePV, rarePings, "CLUSTERFN_MODE=apply")
	c.render(cloudflowApp, rarePings, "CLUSTERFN_APP_NAMESPACES="+work)
	for _, function := range []string{expandTemplate, nodeMaintenance, nodeRollout, volumeClaim} {
		c.render(function, rarePings)
	}
	for _, function := range allFunctions {
		c.kubectl("apply", "-k", c.path("deploy", unitOf(function)))
	}
	c.awaitHealthy(allFunctions...)
}

// configure renders a function's folder with changed settings, and applies it.
func (c cluster) configure(function string, settings ...string) {
	c.Helper()
	c.render(function, settings...)
	c.kubectl("apply", "-k", c.path("deploy", unitOf(function)))
}

func (c cluster) render(function string, settings ...string) {
	c.Helper()
	args := []string{"manifests", function, "-o", c.path("deploy"), "--images", c.path("images.txt"), "--group=" + *group}
	for _, setting := range settings {
		args = append(args, "--set", setting)
	}
	c.run(c.path("clusterfn"), args...)
}

// relaxBudgets makes the change to Knative's disruption budgets that node-maintenance's doctor asks for,
// until the run ends.
func (c cluster) relaxBudgets() {
	for _, budget := range list[policyv1.PodDisruptionBudget](c, functions.PodDisruptionBudgets, "", "") {
		ofKnative := slices.Contains([]string{"knative-serving", "knative-eventing", "kourier-system", "knative-serving-ingress"}, budget.Namespace)
		if !ofKnative || budget.Spec.MinAvailable == nil {
			continue
		}
		before, err := budget.Spec.MinAvailable.MarshalJSON()
		c.must(err)
		patch := []string{"patch", "pdb", "-n", budget.Namespace, budget.Name, "--type=merge", "-p"}
		c.uninterrupted().afterwards(append(patch, `{"spec": {"maxUnavailable": null, "minAvailable": `+string(before)+`}}`)...)
		c.kubectl(append(patch, `{"spec": {"maxUnavailable": 1, "minAvailable": null}}`)...)
	}
}
