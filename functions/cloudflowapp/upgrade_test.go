package cloudflowapp_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/cloudflowapp"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
	"github.com/clusterfn/clusterfn/internal/text/textfile"
)

// createReleased creates an application with a Deployment as a release before server-side apply wrote
// it: by a plain create, under the default field manager, with every default spelt out.
func (l live) createReleased(edit func(*appsv1.Deployment)) *appsv1.Deployment {
	l.Helper()
	running, err := objects.ReadFile("testdata/objects/running.yaml", textfile.MiB)
	testbed.Must(l.T, err)
	for _, tree := range running[:2] { // The application and its Secret.
		tree.SetUID("")
		tree.SetNamespace(namespace)
		testbed.Must(l.T, l.Cluster.Apply(l.Context(), tree))
	}
	released, err := objects.ReadFile("testdata/objects/released.yaml", textfile.MiB)
	testbed.Must(l.T, err)
	deployment, err := functions.Decode[appsv1.Deployment](objects.JSON(released[0]))
	testbed.Must(l.T, err)
	deployment.OwnerReferences[0].UID = get[metav1.PartialObjectMetadata](l.bed, applications, "shop").UID
	edit(deployment)
	_, err = l.client.Write(l.Context(), kube.RequestFor(functions.Create(functions.Deployments, deployment, "")))
	testbed.Must(l.T, err)
	return get[appsv1.Deployment](l.bed, functions.Deployments, deployment.Name)
}

func TestAReleasedDeploymentIsTakenOverWithoutARestart(t *testing.T) {
	l := startLive(t, cloudflowapp.Function())
	before := l.createReleased(func(*appsv1.Deployment) {})
	url, _ := l.Serve(t)
	l.Sweep(t, url)
	l.awaitStatus("shop", "Pending", "")

	after := get[appsv1.Deployment](l.bed, functions.Deployments, before.Name)
	if diff := cmp.Diff(before.Spec, after.Spec); diff != "" || after.UID != before.UID {
		t.Errorf("the takeover changed the Deployment:\n%s", diff)
	}
	if managers := after.ManagedFields; len(managers) != 1 || managers[0].Manager != l.Function.Name || managers[0].Operation != metav1.ManagedFieldsOperationApply {
		t.Errorf("got the managers %+v, want only the function's apply", managers)
	}
	for _, event := range list[corev1.Event](l.bed, functions.Events) {
		if strings.HasPrefix(event.Reason, "Streamlet") {
			t.Errorf("the takeover was announced as %s", event.Reason)
		}
	}
	l.expectIdle()
}

// A label is outside the exclusive spec, so only the move of the released manager's fields can remove it.
func TestAFieldOfTheReleasedManagerCanBeRemoved(t *testing.T) {
	l := startLive(t, cloudflowapp.Function())
	name := l.createReleased(func(d *appsv1.Deployment) {
		d.Labels["no-longer-wanted"] = "true"
		container := &d.Spec.Template.Spec.Containers[0]
		container.Env = append(container.Env, corev1.EnvVar{Name: "NO_LONGER_WANTED", Value: "true"})
	}).Name
	_, err := l.client.Write(t.Context(), kube.Request{
		Verb: functions.VerbPatch, Target: functions.Deployments.Ref(namespace, name), FieldManager: "kubectl-label", Body: []byte(`{"metadata": {"labels": {"team": "sales"}}}`),
	})
	testbed.Must(t, err)
	url, _ := l.Serve(t)
	l.Sweep(t, url)
	l.awaitStatus("shop", "Pending", "")

	after := get[appsv1.Deployment](l.bed, functions.Deployments, name)
	if env := after.Spec.Template.Spec.Containers[0].Env; len(env) != 1 || after.Labels["no-longer-wanted"] != "" || after.Labels["team"] != "sales" {
		t.Errorf("got the variables %v and the labels %v", env, after.Labels)
	}
}
