package nodemaintenance_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	admissionv1 "k8s.io/api/admission/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/functions/nodemaintenance"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

// evictionHook counts the evictions in each namespace, and denies those of the pods that it is told to.
type evictionHook struct {
	mutex   sync.Mutex
	allowed map[string]int
	// denials holds a code for each namespace whose pods named guarded-* are denied.
	denials map[string]int32
}

func (h *evictionHook) review(request *admissionv1.AdmissionRequest) *admissionv1.AdmissionResponse {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if code := h.denials[request.Namespace]; code != 0 && strings.HasPrefix(request.Name, "guarded-") {
		return testbed.Deny(code, request.Name+" will be moved by its operator")
	}
	h.allowed[request.Namespace]++
	return nil
}

func (h *evictionHook) deny(namespace string, code int32) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.denials[namespace] = code
}

func (h *evictionHook) count(namespace string) int {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return h.allowed[namespace]
}

// scene is a node, a namespace and a request of one name, in a living cluster that others share.
type scene struct {
	*bed
	name string
}

func (s scene) apply(format string, args ...any) {
	s.Helper()
	testbed.Must(s, s.Cluster.ApplyYAML(s.Context(), strings.ReplaceAll(fmt.Sprintf(format, args...), "SCENE", s.name)))
}

// run starts a workload whose pods can run only on the scene's nodes.
func (s scene) run(kind, name, spec, podSpec string) {
	s.Helper()
	s.apply(`{apiVersion: apps/v1, kind: %s, metadata: {name: %s, namespace: SCENE}, spec: {selector: {matchLabels: {app: %[2]s}},
		template: {metadata: {labels: {app: %[2]s}}, spec: {nodeSelector: {scene: SCENE}, containers: [{name: main, image: app}], %[4]s}}, %[3]s}}`, kind, name, spec, podSpec)
}

func (s scene) addNode(name string) {
	testbed.Must(s, s.Cluster.AddNodes(s.Context(), name))
	testbed.Must(s, s.patch(functions.VerbPatch, functions.Nodes.Ref("", name), fmt.Sprintf(`{"metadata":{"labels":{"scene":%q}}}`, s.name)))
}

// awaitPods waits until a node has so many pods, all running, and returns their names.
func (s scene) awaitPods(node string, count int) (names []string) {
	s.Helper()
	testbed.Eventually(s, func() error {
		found, err := testbed.Typed(s.Cluster).CoreV1().Pods(s.name).List(s.Context(), metav1.ListOptions{FieldSelector: "spec.nodeName=" + node})
		if names = nil; err != nil {
			return err
		}
		for _, p := range found.Items {
			if p.Status.Phase == corev1.PodRunning && p.DeletionTimestamp == nil {
				names = append(names, p.Name)
			}
		}
		if len(names) != count || len(found.Items) != count {
			return fmt.Errorf("%s has %d pods, and runs %v", node, len(found.Items), names)
		}
		return nil
	})
	return names
}

func (s scene) request(spec string) {
	s.apply(`{apiVersion: %s, kind: NodeMaintenance, metadata: {name: SCENE, namespace: default}, spec: {requestorID: driver, nodeName: SCENE, %s}}`, api.Requests.APIVersion, spec)
}

// awaitWarnings waits until the request has one Warning of each reason, and no other.
func (s scene) awaitWarnings(reasons ...string) {
	s.Helper()
	testbed.Eventually(s, func() error {
		selector := fields.Set{"involvedObject.kind": api.Requests.Name, "involvedObject.name": s.name, "type": corev1.EventTypeWarning}
		found, err := testbed.Typed(s.Cluster).CoreV1().Events(namespace).List(s.Context(), metav1.ListOptions{FieldSelector: selector.String()})
		if err == nil && !slices.EqualFunc(found.Items, reasons, func(e corev1.Event, reason string) bool { return e.Reason == reason }) {
			err = fmt.Errorf("the Warnings are %v", found.Items)
		}
		return err
	})
}

func (s scene) awaitRelease() {
	s.Helper()
	testbed.Eventually(s, func() error {
		r, err := s.read(s.name)
		if r != nil || slices.Contains(s.cordoned(), s.name) {
			return fmt.Errorf("the request or its cordon is still there: %+v", r)
		}
		return err
	})
}

func TestSlowLivingCluster(t *testing.T) {
	installed := testbed.Living(t, nodemaintenance.Function(), nil)
	shared := &bed{t, installed, installed.Cluster.Client}
	shared.configure("maxParallelOperations: 20, maxUnavailable: 20")
	hook := &evictionHook{allowed: map[string]int{}, denials: map[string]int32{}}
	testbed.Webhook(t, installed.Cluster, testbed.Hook{Name: "guard.example.com", Kind: functions.Pods, Subresource: "eviction", Review: hook.review})
	shared.serve()

	const anywhere = "tolerations: [{operator: Exists}]"
	for name, play := range map[string]func(scene){
		"budget":      drainUnderABudget,
		"two-budgets": drainUnderTwoBudgets,
		"node-gone":   loseTheNode,
		"denied-429":  func(s scene) { drainPastDenials(s, hook, http.StatusTooManyRequests) },
		"denied-500":  func(s scene) { drainPastDenials(s, hook, http.StatusInternalServerError) },
		"denied-403":  func(s scene) { drainPastDenials(s, hook, http.StatusForbidden) },
		"tolerates":   func(s scene) { drainComebacks(s, hook, "Deployment", anywhere, "", "it tolerates the cordon") },
		"stateful":    func(s scene) { drainComebacks(s, hook, "StatefulSet", anywhere, "", "it tolerates the cordon") },
		"pinned": func(s scene) {
			drainComebacks(s, hook, "Deployment", "nodeName: pinned", "", "pinned to the node by nodeName")
		},
		"no-cordon": func(s scene) { drainComebacks(s, hook, "Deployment", "", "cordon: false", "spec.cordon is false") },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := scene{&bed{t, installed, shared.client}, name}
			s.addNode(name)
			play(s)
		})
	}
}

const budget = `{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: %s, namespace: SCENE}, spec: {maxUnavailable: 1, selector: {matchLabels: {app: web}}}}`

func drainUnderABudget(s scene) {
	s.run("Deployment", "web", "replicas: 3", "")
	s.run("DaemonSet", "agent", "", "")
	s.apply(budget, "web")
	before := s.awaitPods(s.name, 4)
	s.request("drainSpec: {}")
	s.awaitCondition(s.name, api.ConditionBlocked, "The disruption budget web allows no eviction")

	s.addNode("spare")
	s.awaitMessage(s.name, "ready for maintenance")
	s.awaitPods("spare", 4)
	if left := s.awaitPods(s.name, 1); left[0] != before[0] || !strings.HasPrefix(left[0], "agent-") {
		s.Errorf("of %v, %v is left", before, left)
	}
	s.awaitWarnings("EvictionRefused")
	testbed.Must(s, s.end(s.name))
	s.awaitRelease()
}

func drainUnderTwoBudgets(s scene) {
	s.run("Deployment", "web", "replicas: 1", "")
	s.awaitPods(s.name, 1) // The disruption controller would tell only one of the budgets that the pod has started.
	s.apply(budget, "by-platform")
	s.apply(budget, "by-team")
	s.request("drainSpec: {}")
	s.awaitCondition(s.name, api.ConditionBlocked, "the disruption budgets by-platform, by-team")
	testbed.Must(s, testbed.Typed(s.Cluster).PolicyV1().PodDisruptionBudgets(s.name).Delete(s.Context(), "by-team", metav1.DeleteOptions{}))
	s.awaitMessage(s.name, "ready for maintenance")
}

func loseTheNode(s scene) {
	s.request("")
	s.awaitMessage(s.name, "ready for maintenance")
	testbed.Must(s, kube.DeleteNow(s.Context(), s.client, functions.Nodes.Ref("", s.name)))
	s.awaitRelease()
}

// More pods are denied than are evicted at once, and they come first in a list.
func drainPastDenials(s scene, hook *evictionHook, code int32) {
	const guarded = 18
	hook.deny(s.name, code)
	s.run("Deployment", "guarded", fmt.Sprint("replicas: ", guarded), "")
	s.run("Deployment", "web", "replicas: 2", "")
	s.awaitPods(s.name, guarded+2)
	s.request("drainSpec: {}")
	s.awaitCondition(s.name, api.ConditionBlocked, "will be moved by its operator")
	if left := s.awaitPods(s.name, guarded); !strings.HasPrefix(left[guarded-1], "guarded-") {
		s.Errorf("%v are left", left)
	}
	hook.deny(s.name, 0)
	s.awaitMessage(s.name, "ready for maintenance")
	s.awaitPods(s.name, 0)
	s.awaitWarnings("EvictionRefused")
}

// holdDrainOpen leaves a terminating pod on the node until letGo is called. Without it, a slow scheduler would
// bring the replacements only after Ready, when they are neither evicted nor reported.
func (s scene) holdDrainOpen() (letGo func()) {
	s.Helper()
	s.apply(`{apiVersion: v1, kind: Pod, metadata: {name: slow, namespace: SCENE, finalizers: [example.com/hold]},
		spec: {nodeName: SCENE, containers: [{name: main, image: app}]}}`)
	testbed.Must(s, testbed.Typed(s.Cluster).CoreV1().Pods(s.name).Delete(s.Context(), "slow", metav1.DeleteOptions{}))
	return func() {
		testbed.Must(s, s.patch(functions.VerbPatch, functions.Pods.Ref(s.name, "slow"), `{"metadata":{"finalizers":null}}`))
	}
}

// awaitSparedPods waits until a replacement has been evicted too, and the workload is whole again.
func (s scene) awaitSparedPods(hook *evictionHook, replicas int) {
	s.Helper()
	testbed.Eventually(s, func() error {
		evictions := hook.count(s.name)
		found, err := testbed.Typed(s.Cluster).CoreV1().Pods(s.name).List(s.Context(), metav1.ListOptions{LabelSelector: "app=agent", FieldSelector: "status.phase=Running"})
		if err != nil {
			return err
		}
		running := slices.DeleteFunc(found.Items, func(p corev1.Pod) bool { return p.DeletionTimestamp != nil })
		if evictions <= replicas || len(running) != replicas {
			return fmt.Errorf("%d pods run after %d evictions", len(running), evictions)
		}
		return nil
	})
}

func drainComebacks(s scene, hook *evictionHook, kind, podSpec, spec, cause string) {
	const replicas = 2
	s.run(kind, "agent", fmt.Sprint("replicas: ", replicas), podSpec)
	s.awaitPods(s.name, replicas)
	letGo := s.holdDrainOpen()
	s.request("drainSpec: {}, " + spec)
	s.awaitSparedPods(hook, replicas)
	letGo()
	ready := s.awaitCondition(s.name, api.ConditionReady, "ready for maintenance")
	back := s.awaitPods(s.name, replicas)
	if named := func(pod string) bool { return strings.Contains(ready, pod+" (") }; !slices.ContainsFunc(back, named) || !strings.Contains(ready, cause) {
		s.Errorf("%v came back, and Ready says %q", back, ready)
	}
	s.awaitWarnings("PodCameBack")
	if evictions := hook.count(s.name); evictions > 2*replicas {
		s.Errorf("%d pods took %d evictions", replicas, evictions)
	}
}
