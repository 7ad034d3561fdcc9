//go:build cluster

package realcluster

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/clusterfn/clusterfn/catalog"
	"github.com/clusterfn/clusterfn/functions"
)

// teams are namespaces that are there before the catalogue is.
var teams = []string{"clusterfn-team-a", "clusterfn-team-b", "clusterfn-team-c"}

func (c cluster) catalog() {
	c.makeWayForHelm()
	checkAdoption := c.addCopiesOfAnotherTool()
	start := time.Now()
	c.installCatalog()
	c.awaitHealthy(catalog.Names()...)
	c.figure("helm install of the catalogue, until the doctor passes", "%s", seconds(time.Since(start)))
	checkAdoption()
	for _, job := range []subject{
		{"pull-secret", cluster.pullSecret}, {"workload", cluster.lifeOfAWorkload}, {"expire and clean-up", cluster.expireAndCleanUp},
		{"namespace-baseline", cluster.namespaceBaseline}, {"retain-volumes", cluster.retainVolumes},
	} {
		c.Run(job.name, func(t *testing.T) { job.run(c.in(t)) })
	}
	c.figure("The catalogue, after that work", "%s", c.memory(c.podsOf(catalog.Group)))
	c.awaitHealthy(catalog.Names()...)
	c.drainUnhealthy()
	c.helm("uninstall", "clusterfn", "--wait")
}

func (c cluster) installCatalog() {
	settings := map[string]string{ //nolint:gosec // No credential is among these.
		"clean-up": "CLUSTERFN_PARAM_SUCCEEDED: 2s", "drain-unhealthy": "CLUSTERFN_PARAM_AFTER: 2s, CLUSTERFN_PARAM_NAMESPACE: " + work,
		"node-labels": "CLUSTERFN_PARAM_LABELS: [kubernetes.io/hostname]", "pull-secret": "CLUSTERFN_PARAM_NAME: registry",
	}
	values := "functions:\n  annotate-pv: {enabled: false}\n  node-maintenance: {enabled: true}\n"
	for _, name := range catalog.Names() {
		values += fmt.Sprintf("  %s: {enabled: true, settings: {%s}}\n", name, settings[name])
	}
	c.must(os.WriteFile(c.path("catalog.yaml"), []byte(values), 0o600))
	c.helm("install", "clusterfn", c.path("deploy", "chart"), "-f", c.path("catalog.yaml"))
}

// addCopiesOfAnotherTool returns the check that mirror has taken them over in place.
func (c cluster) addCopiesOfAnotherTool() (check func()) {
	for _, team := range teams {
		c.addNamespace(team)
		c.applyYAML(`{apiVersion: v1, kind: Secret, metadata: {namespace: %s, name: login,
  annotations: {reflector.v1.k8s.emberstack.com/reflects: clusterfn/login}}, stringData: {token: first}}`, team)
	}
	offer := func(token string) {
		c.applyYAML(`{apiVersion: v1, kind: Secret, metadata: {namespace: %s, name: login, labels: {clusterfn.dev/mirror: "true"},
  annotations: {clusterfn.dev/mirror-to: "clusterfn-team-*", clusterfn.dev/mirror-adopt: "true"}}, stringData: {token: %s}}`, home, token)
	}
	offer("first")
	changes, err := c.core.Secrets("").Watch(c.ctx, metav1.SingleObject(metav1.ObjectMeta{Name: "login", ResourceVersion: anyVersion}))
	c.must(err)
	c.Cleanup(changes.Stop)
	return func() {
		offer("second")
		// One watch has seen the whole life of each copy, from before the install until it has the new value.
		renewed, deadline := map[string]bool{}, time.After(patience)
		for len(renewed) < len(teams) {
			select {
			case change := <-changes.ResultChan():
				secret, isSecret := change.Object.(*corev1.Secret)
				if !isSecret || change.Type == watch.Deleted || len(secret.Data["token"]) == 0 {
					c.Fatalf("the watch had a gap, or a copy was missing or empty: %s", change.Type)
				}
				if secret.Labels[functionLabel] == "mirror" && string(secret.Data["token"]) == "second" {
					renewed[secret.Namespace] = true
				}
			case <-deadline:
				c.Fatalf("only these copies were taken over and renewed: %v", renewed)
			}
		}
	}
}

func (c cluster) pullSecret() {
	c.applyYAML(`{apiVersion: v1, kind: Secret, metadata: {namespace: %s, name: registry, labels: {clusterfn.dev/pull-secret: "true"}},
  type: kubernetes.io/dockerconfigjson, stringData: {.dockerconfigjson: "{}"}}`, home)
	state := func() (copied, used bool) {
		account := get[corev1.ServiceAccount](c, functions.ServiceAccounts.Ref(teams[0], "default"))
		return get[corev1.Secret](c, functions.Secrets.Ref(teams[0], "registry")) != nil, slices.Contains(account.ImagePullSecrets, corev1.LocalObjectReference{Name: "registry"})
	}
	c.kubectl("label", "namespace", teams[0], "clusterfn.dev/pull-secret=true")
	c.await("the copy and its use", func() bool { copied, used := state(); return copied && used })
	c.kubectl("label", "namespace", teams[0], "clusterfn.dev/pull-secret-")
	c.await("both to go", func() bool { copied, used := state(); return !copied && !used })
}

// lifeOfAWorkload is the job of restart-on-change, default-budget, node-labels and off-hours.
func (c cluster) lifeOfAWorkload() {
	web, selector := functions.Deployments.Ref(work, "web"), "app=web"
	configure := func(colour string) {
		c.applyYAML(`{apiVersion: v1, kind: ConfigMap, metadata: {namespace: %s, name: web}, data: {colour: %s}}`, work, colour)
	}
	configure("blue")
	manifest := fmt.Sprintf(`{apiVersion: apps/v1, kind: Deployment, metadata: {namespace: %s, name: web,
    labels: {clusterfn.dev/restart-on-change: "true", clusterfn.dev/default-budget: "true"}},
  spec: {replicas: 2, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web, clusterfn.dev/node-labels: "true"}},
    spec: {containers: [{name: idle, image: %q, envFrom: [{configMapRef: {name: web}}]}]}}}}`, work, c.helperImage)
	c.must(os.WriteFile(c.path("web.yaml"), []byte("---\n"+manifest), 0o600))
	c.afterwards("delete", "-f", c.path("web.yaml"))
	c.kubectl("create", "-f", c.path("web.yaml"))
	all := func(count int, have func(*corev1.Pod) bool) func() bool {
		return func() bool {
			pods := c.pods(work, selector)
			return len(pods) == count && !slices.ContainsFunc(pods, func(pod *corev1.Pod) bool { return !isRunning(pod) || !have(pod) })
		}
	}
	c.await("its pods to have their nodes' names", all(2, func(pod *corev1.Pod) bool { return pod.Labels["kubernetes.io/hostname"] == pod.Spec.NodeName }))
	c.await("its budget", func() bool {
		budget := get[policyv1.PodDisruptionBudget](c, functions.PodDisruptionBudgets.Ref(work, "web-deployment"))
		return budget != nil && budget.Status.DisruptionsAllowed == 1
	})
	c.await("its config to be noted", func() bool {
		return len(list[object](c, functions.Secrets, work, functionLabel+"=restart-on-change")) == 1
	})
	if generation := get[appsv1.Deployment](c, web).Generation; generation != 1 {
		c.Errorf("it was changed at first sight, to generation %d", generation)
	}

	restarted := all(2, func(pod *corev1.Pod) bool {
		return pod.Annotations["clusterfn.dev/config-changed-at"] != "" && strings.Contains(c.helperIn(pod.Name, "say", "$colour"), "red")
	})
	configure("red")
	c.await("its pods to have the new config", restarted)
	c.kubectl("replace", "-f", c.path("web.yaml"))
	c.await("the restart to be put back", func() bool { return get[appsv1.Deployment](c, web).Spec.Template.Annotations != nil && restarted() })

	// A window that opens within two minutes shows that it wakes with no event.
	opens := time.Now().UTC().Add(100 * time.Second)
	c.kubectl("annotate", "-f", c.path("web.yaml"), fmt.Sprintf("clusterfn.dev/working-hours=%s-%s UTC", opens.Format("15:04"), opens.Add(time.Hour).Format("15:04")))
	c.kubectl("label", "-f", c.path("web.yaml"), "clusterfn.dev/off-hours=true")
	c.await("it to be scaled down", all(0, nil))
	c.await("it to wake", all(2, isRunning))
	if early := time.Until(opens.Truncate(time.Minute)); early > 0 {
		c.Errorf("it woke %s early", early)
	}
}

func (c cluster) expireAndCleanUp() {
	c.applyYAML(`
{apiVersion: v1, kind: Pod, metadata: {namespace: %[1]s, name: stays, labels: {clusterfn.dev/expire: 7d, clusterfn.dev/clean-up: "true"}},
  spec: {containers: [{name: idle, image: %[2]q}]}}
---
{apiVersion: v1, kind: Pod, metadata: {namespace: %[1]s, name: expires, labels: {clusterfn.dev/expire: 10s}}, spec: {containers: [{name: idle, image: %[2]q}]}}
---
{apiVersion: batch/v1, kind: Job, metadata: {namespace: %[1]s, name: ends, labels: {clusterfn.dev/clean-up: "true"}},
  spec: {template: {spec: {restartPolicy: Never, containers: [{name: say, image: %[2]q, args: [say, done]}]}}}}`, work, c.helperImage)
	c.afterwards("delete", "pod", "-n", work, "stays")
	c.awaitGone(functions.Pods.Ref(work, "expires"))
	c.awaitGone(functions.Jobs.Ref(work, "ends"))
	c.await("the Job's pod to go", func() bool { return len(c.pods(work, "job-name=ends")) == 0 })
	if pod := get[corev1.Pod](c, functions.Pods.Ref(work, "stays")); pod == nil || pod.DeletionTimestamp != nil {
		c.Error("a pod went before its time")
	}
}

func (c cluster) namespaceBaseline() {
	team := teams[1]
	c.kubectl("label", "namespace", team, "clusterfn.dev/namespace-baseline=true")
	for _, ref := range []functions.Ref{
		functions.LimitRanges.Ref(team, "baseline"), functions.ResourceQuotas.Ref(team, "baseline"), functions.NetworkPolicies.Ref(team, "default-deny"),
	} {
		c.await(ref.String(), func() bool { return get[metav1.PartialObjectMetadata](c, ref) != nil })
	}
	if level := get[corev1.Namespace](c, functions.Namespaces.Ref("", team)).Labels["pod-security.kubernetes.io/enforce"]; level != "baseline" {
		c.Errorf("the Pod Security level is %q", level)
	}
}

func (c cluster) retainVolumes() {
	c.applyYAML(`{apiVersion: v1, kind: PersistentVolume, metadata: {name: clusterfn-precious, labels: {%s: "true", clusterfn.dev/retain-volumes: "true"}},
  spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], persistentVolumeReclaimPolicy: Delete, csi: {driver: none.example.com, volumeHandle: none}}}`, ownLabel)
	c.await("the policy Retain", func() bool {
		volume := get[corev1.PersistentVolume](c, functions.PersistentVolumes.Ref("", "clusterfn-precious"))
		return volume.Spec.PersistentVolumeReclaimPolicy == corev1.PersistentVolumeReclaimRetain
	})
}

func (c cluster) drainUnhealthy() {
	report := func(status string) []string {
		return []string{"patch", "node", c.node, "--subresource=status", "-p", fmt.Sprintf(
			`{"status": {"conditions": [{"type": "KernelDeadlock", "status": %q, "lastTransitionTime": %q}]}}`, status, time.Now().UTC().Format(time.RFC3339))}
	}
	c.afterwards("patch", "node", c.node, "--subresource=status", "-p", `{"status": {"conditions": [{"type": "KernelDeadlock", "$patch": "delete"}]}}`)
	c.afterwards("label", "node", c.node, "clusterfn.dev/drain-unhealthy-")
	c.applyYAML(`{apiVersion: apps/v1, kind: ReplicaSet, metadata: {namespace: %s, name: pinned}, spec: {selector: {matchLabels: {app: pinned}},
  template: {metadata: {labels: {app: pinned}}, spec: {nodeSelector: {kubernetes.io/hostname: %q}, containers: [{name: idle, image: %q}]}}}}`, work, c.node, c.helperImage)
	c.awaitRunning("app=pinned", 1)
	c.kubectl("label", "node", c.node, "clusterfn.dev/drain-unhealthy=true")
	c.kubectl(report("True")...)
	c.await("the node to be cordoned and its pod evicted", func() bool { return c.isCordoned() && !slices.ContainsFunc(c.pods(work, "app=pinned"), isRunning) })
	c.kubectl(report("False")...)
	c.awaitGone(requests.Ref(work, "unhealthy-"+c.node))
	if c.isCordoned() {
		c.Error("the node is still cordoned after it has recovered")
	}
}
