//go:build cluster

package realcluster

import (
	"fmt"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"

	"github.com/clusterfn/clusterfn/functions"
)

func (c cluster) makeWayForHelm() {
	for _, function := range allFunctions {
		c.kubectl("delete", "-k", c.path("deploy", unitOf(function)), "--ignore-not-found")
	}
	c.kubectl("delete", "configmaps", "-n", home, "-l", functionLabel)
	c.await("the functions' pods to go", func() bool { return len(c.pods(home, "")) == 0 })
}

func (c cluster) helm(args ...string) {
	c.Helper()
	c.run("helm", append(args, "--kube-context", *contextName, "-n", home)...)
}

// chart replaces the installation with the checkout's chart, so only catalog comes after it.
func (c cluster) chart() {
	c.makeWayForHelm()
	start := time.Now()
	values := "runtime=" + *runtime + ",registry=" + *registry
	if !isStandalone() { // Knative would look a tag up from its own pod, which may not reach a local registry.
		for _, function := range []string{annotatePV, nodeMaintenance} {
			_, digest, _ := strings.Cut(c.image(function), "@")
			values += ",functions." + function + ".digest=" + digest
		}
	}
	if *group != "" {
		_, digest, _ := strings.Cut(c.image("function-group"), "@")
		values += fmt.Sprintf(",groupDigest=%s,functions.annotate-pv.group=%s,functions.node-maintenance.group=%[2]s", digest, *group)
	}
	c.helm("install", "clusterfn", "deploy/chart", "--set", values)
	c.awaitHealthy(annotatePV)
	c.figure("helm install, until the doctor passes", "%s", seconds(time.Since(start)))
	c.helm("upgrade", "clusterfn", "deploy/chart", "--reuse-values",
		"--set", "functions.annotate-pv.settings.CLUSTERFN_MODE=apply", "--set", "functions.node-maintenance.enabled=true")
	c.awaitHealthy(annotatePV, nodeMaintenance, "--probe")
	c.annotateOne()
	c.drainByRequest()

	// A pod that cannot start with a mistyped setting leaves the old revision serving, and able to start again.
	c.helm("upgrade", "clusterfn", "deploy/chart", "--reuse-values", "--set", "functions.annotate-pv.settings.CLUSTERFN_MAPPINGS=cindr")
	c.kubectl("delete", "pods", "-n", home, "-l", functionLabel+"="+unitOf(annotatePV))
	if *group == "" {
		c.annotateOne()
	} else { // A group runs on without that member.
		c.drainByRequest()
	}

	c.helm("uninstall", "clusterfn", "--wait")
	if left := c.kubectl("get", roleKinds, "-A", "-l", functionLabel+",app.kubernetes.io/managed-by=Helm", "-o", "name"); left != "" {
		c.Errorf("helm uninstall left:\n%s", left)
	}
	c.await("the functions' pods to go", func() bool { return len(c.pods(home, "")) == 0 })
}

// cronJob runs each function's doctor once, in its image and under its role.
func (c cluster) cronJob() {
	for _, function := range allFunctions {
		folder := c.path("deploy", "doctor", function)
		c.afterwards("delete", "-k", folder, "--cascade=foreground")
		c.kubectl("apply", "-k", folder)
		c.kubectl("create", "job", "-n", home, function, "--from", "cronjob/"+function+"-doctor")
		var status batchv1.JobStatus
		c.await("the doctor's Job to end", func() bool {
			status = get[batchv1.Job](c, functions.Jobs.Ref(home, function)).Status
			return status.Succeeded+status.Failed > 0
		})
		// Only cloudflow-app has a check that reads Secrets.
		want := ", 0 unchecked, 0 failed."
		if function == cloudflowApp {
			want = ", 1 unchecked, 0 failed."
		}
		if log := c.kubectl("logs", "-n", home, "job/"+function); status.Succeeded == 0 || !strings.HasSuffix(log, want) {
			c.Errorf("want %q:\n%s", want, log)
		}
	}
}
