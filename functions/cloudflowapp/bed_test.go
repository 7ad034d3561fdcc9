package cloudflowapp_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/cloudflowapp"
	"github.com/clusterfn/clusterfn/functions/cloudflowapp/internal/v1alpha1"
	"github.com/clusterfn/clusterfn/internal/command/batch"
	"github.com/clusterfn/clusterfn/internal/command/preview"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
	"github.com/clusterfn/clusterfn/internal/replay/settingsfile"
)

const namespace = "default"

var applications = functions.Kind{APIVersion: "cloudflow.lightbend.com/v1alpha1", Name: "CloudflowApplication", Resource: "cloudflowapplications", Namespaced: true}

func load(values map[string]string) (*loaded.Function, error) {
	return settingsfile.Of("the test's settings", values).Load(cloudflowapp.Function())
}

// bed is a cluster, real or in memory, as a test sees it.
type bed struct {
	*testing.T
	client kube.Client
}

func inMemory(t *testing.T, documents ...string) bed {
	t.Helper()
	function, err := load(nil)
	testbed.Must(t, err)
	trees, err := objects.Read("the test's objects", []byte(strings.Join(documents, "\n---\n")))
	testbed.Must(t, err)
	client, err := preview.ClusterOf(function, trees)
	testbed.Must(t, err)
	return bed{t, client}
}

// batch runs the function on the cluster, real effects included, and follows no wait.
func (b bed) batch() *batch.Batch {
	b.Helper()
	function, err := load(nil)
	testbed.Must(b, err)
	return batch.New(function, batch.Options{Cluster: b.client})
}

func (b bed) sweep() batch.Result {
	b.Helper()
	run := b.batch()
	testbed.Must(b, run.Sweep(b.Context()))
	return run.Result
}

func get[T any](b bed, kind functions.Kind, name string) *T {
	b.Helper()
	object, err := functions.Get[T](b.Context(), reconcile.NewView(b.client, time.Now), kind.Ref(namespace, name))
	testbed.Must(b, err)
	return object
}

func list[T any](b bed, kind functions.Kind) []*T {
	b.Helper()
	all, err := functions.List[T](b.Context(), reconcile.NewView(b.client, time.Now), functions.Query{Kind: kind, Namespace: namespace})
	testbed.Must(b, err)
	return all
}

func (b bed) edit(kind functions.Kind, name, patch string) {
	b.Helper()
	_, err := b.client.Write(b.Context(), kube.Request{Verb: functions.VerbPatch, Target: kind.Ref(namespace, name), Body: []byte(patch)})
	testbed.Must(b, err)
}

func (b bed) create(kind functions.Kind, text string) {
	b.Helper()
	trees, err := objects.Read("the test's object", []byte(text))
	testbed.Must(b, err)
	_, err = b.client.Write(b.Context(), kube.RequestFor(functions.Create(kind, trees[0], "")))
	testbed.Must(b, err)
}

func (b bed) status(app string) v1alpha1.Status {
	b.Helper()
	return get[struct {
		Status v1alpha1.Status `json:"status"`
	}](b, applications, app).Status
}

func (b bed) hasStatus(app, word, inMessage string) error {
	b.Helper()
	if got := b.status(app); got.AppStatus != word || !strings.Contains(got.AppMessage, inMessage) {
		return fmt.Errorf("%s is %s with %q, want %s with %q", app, got.AppStatus, got.AppMessage, word, inMessage)
	}
	return nil
}

func (b bed) awaitStatus(app, word, inMessage string) {
	b.Helper()
	testbed.Eventually(b, func() error { return b.hasStatus(app, word, inMessage) })
}

func (b bed) until(what string, done func() bool) {
	b.Helper()
	testbed.Eventually(b, func() error {
		if done() {
			return nil
		}
		return fmt.Errorf("still waiting for %s", what)
	})
}

// application has one streamlet, main, which writes a topic. Its Secret and the topic have the application's name.
func application(name, runtime string) string {
	return fmt.Sprintf(`{apiVersion: cloudflow.lightbend.com/v1alpha1, kind: CloudflowApplication,
  metadata: {namespace: default, name: %[1]s, labels: {app.kubernetes.io/managed-by: cloudflow}},
  spec: {app_id: %[1]s, streamlets: [], deployments: [{name: %[1]s.main, streamlet_name: main, secret_name: %[1]s,
    runtime: %s, image: "shop:1", class_name: Main, port_mappings: {out: {id: %[1]s, config: {}}}}]}}`, name, runtime)
}

// secret is a streamlet's Secret, as kubectl cloudflow labels it.
func secret(app, name, config, podConfig string) string {
	s := corev1.Secret{Data: map[string][]byte{"secret.conf": []byte(config), "pods-config.conf": []byte(podConfig)}}
	s.APIVersion, s.Kind, s.Namespace, s.Name = "v1", "Secret", namespace, name
	s.Labels = map[string]string{"app.kubernetes.io/managed-by": "cloudflow", "app.kubernetes.io/part-of": app, "com.lightbend.cloudflow/app-id": app}
	encoded, _ := json.Marshal(s)
	return string(encoded)
}

// runnerConfig is a secret.conf. The ports are the members of a JSON object.
func runnerConfig(ports string) string {
	return `{"cloudflow": {"runner": {"streamlet": {"context": {"port_mappings": {` + ports + `}}}}}}`
}

func topicConfig(id, settings string) string {
	return runnerConfig(fmt.Sprintf(`"out": {"id": %q, "config": {%s}}`, id, settings))
}

// at returns the settings of a topic on a broker.
func at(address string) string {
	return fmt.Sprintf(`"bootstrap": {"servers": %q}, "partitions": 3, "replicas": 1`, address)
}

// podConfig is a pods-config.conf. The settings are the members of a JSON object.
func podConfig(settings string) string {
	return `{"kubernetes": {"pods": {"pod": {` + settings + `}}}}`
}

func container(settings string) string {
	return podConfig(`"containers": {"container": {` + settings + `}}`)
}

// podOf plays the Deployment's controllers and a kubelet: it returns a ready pod of its template.
func podOf(b bed, deployment, name string) string {
	b.Helper()
	template := get[struct {
		Spec struct {
			Template corev1.Pod `json:"template"`
		} `json:"spec"`
	}](b, functions.Deployments, deployment)
	pod := template.Spec.Template
	pod.APIVersion, pod.Kind, pod.Namespace, pod.Name = "v1", "Pod", namespace, name
	pod.Status = corev1.PodStatus{Phase: corev1.PodRunning, ContainerStatuses: []corev1.ContainerStatus{
		{Name: deployment, Ready: true, State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{}}},
	}}
	encoded, err := json.Marshal(pod)
	testbed.Must(b, err)
	return string(encoded)
}
