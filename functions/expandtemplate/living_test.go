package expandtemplate_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	admissionv1 "k8s.io/api/admission/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/expandtemplate"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

// living is a site with the real controllers, in which Cluster API serves only v1beta2.
type living struct {
	site
	url      string
	requests *testbed.Requests
}

func TestSlowLivingChildren(t *testing.T) {
	installed := testbed.Living(t, expandtemplate.Function(), nil, "testdata/byoh-crds.yaml", "testdata/capi-v1beta2-crds.yaml")
	l := living{site: site{installed, "cluster.x-k8s.io/v1beta2"}}
	l.url, l.requests = l.Serve(t)
	l.Feed(t, l.url)
	t.Run("a late Cluster and a late version are awaited", l.lateRelatives)
	t.Run("a deleted child is made again", l.deletedChild)
	t.Run("deletion in the background takes the child", func(t *testing.T) { l.deletedMachine(t, metav1.DeletePropagationBackground) })
	t.Run("deletion in the foreground makes no second child", func(t *testing.T) { l.deletedMachine(t, metav1.DeletePropagationForeground) })
	t.Run("an orphaned child is left alone", l.orphanedChild)
	t.Run("a webhook's denial holds one owner", l.deniedChild)
}

func (l living) delete(t *testing.T, ref functions.Ref, policy metav1.DeletionPropagation) {
	t.Helper()
	_, err := l.Cluster.Client.Write(t.Context(), kube.Request{Verb: functions.VerbDelete, Target: ref, Body: fmt.Appendf(nil, `{"propagationPolicy": %q}`, policy)})
	testbed.Must(t, err)
	l.awaitGone(t, ref)
}

func (l living) awaitGone(t *testing.T, ref functions.Ref) {
	t.Helper()
	testbed.Eventually(t, func() error {
		object, err := l.Cluster.Client.Get(t.Context(), ref)
		if object != nil {
			return fmt.Errorf("%s is still there", ref)
		}
		return err
	})
}

func (l living) patch(t *testing.T, ref functions.Ref, body string) {
	t.Helper()
	_, err := l.Cluster.Client.Write(t.Context(), kube.Request{Verb: functions.VerbPatch, Target: ref, Body: []byte(body)})
	testbed.Must(t, err)
}

func (l living) awaitWarning(t *testing.T, namespace, reason string) {
	t.Helper()
	testbed.Eventually(t, func() error {
		found, err := testbed.Typed(l.Cluster).CoreV1().Events(namespace).List(t.Context(), metav1.ListOptions{FieldSelector: "reason=" + reason})
		if err == nil && len(found.Items) == 0 {
			err = fmt.Errorf("there is no Event %s", reason)
		}
		return err
	})
}

func (l living) lateRelatives(t *testing.T) {
	l.prepare(t, "late")
	l.delete(t, functions.Kind{APIVersion: l.clusterAPI, Name: "Cluster", Resource: "clusters", Namespaced: true}.Ref("late", "prod"), metav1.DeletePropagationBackground)
	owner := l.mustAddOwner(t, "late", "m1", worker)
	l.awaitWarning(t, "late", "ClusterMissing")
	l.patch(t, l.machines().Ref("late", "m1"), `{"spec": {"version": null}}`)
	l.setPaused(t, "late", false)
	l.awaitWarning(t, "late", "ValueMissing")
	l.wantNoChild(t, owner)
	l.patch(t, l.machines().Ref("late", "m1"), `{"spec": {"version": "v1.34.0"}}`)
	if version := l.awaitChild(t, owner).GetAnnotations()[k8sVersion]; version != "v1.34.0" {
		t.Errorf("the child has the version %q", version)
	}
	l.wantWarnings(t, "late", "m1 ClusterMissing", "m1 ValueMissing")
}

func (l living) deletedChild(t *testing.T) {
	l.prepare(t, "renew")
	owner := l.mustAddOwner(t, "renew", "m1", worker)
	first := l.awaitChild(t, owner)
	testbed.Must(t, kube.DeleteNow(t.Context(), l.Cluster.Client, configs.Ref("renew", "m1")))
	if l.awaitChild(t, owner).GetUID() == first.GetUID() {
		t.Error("the child is still the first")
	}
}

// deletedMachine has the garbage collector go from the Machine through the ByoMachine to the child.
func (l living) deletedMachine(t *testing.T, policy metav1.DeletionPropagation) {
	namespace := strings.ToLower(string(policy))
	l.prepare(t, namespace)
	owner := l.mustAddOwner(t, namespace, "m1", worker)
	l.awaitChild(t, owner)
	l.requests.Take()
	l.delete(t, l.machines().Ref(namespace, "m1"), policy)
	l.awaitGone(t, owner)
	l.awaitGone(t, configs.Ref(namespace, "m1"))
	l.Sweep(t, l.url)
	for _, request := range l.requests.TakeWork() {
		if !strings.HasPrefix(request, http.MethodGet) && strings.Contains(request, configs.Resource) {
			t.Errorf("the deletion made it send %s", request)
		}
	}
	l.wantWarnings(t, namespace)
}

func (l living) orphanedChild(t *testing.T) {
	l.prepare(t, "orphan")
	owner := l.mustAddOwner(t, "orphan", "m1", worker)
	first := l.awaitChild(t, owner)
	l.delete(t, owner, metav1.DeletePropagationOrphan)
	l.delete(t, l.machines().Ref("orphan", "m1"), metav1.DeletePropagationBackground)
	l.mustAddOwner(t, "orphan", "m1", worker)
	l.awaitWarning(t, "orphan", "ChildNotOurs")
	if child := l.awaitChild(t, owner); child.GetUID() != first.GetUID() || len(child.GetOwnerReferences()) > 0 {
		t.Errorf("the orphan was replaced or adopted: %s", objects.JSON(child))
	}
}

func (l living) deniedChild(t *testing.T) {
	l.prepare(t, "denied")
	testbed.Webhook(t, l.Cluster, testbed.Hook{Name: "configs.example.com", Kind: configs, Review: func(request *admissionv1.AdmissionRequest) *admissionv1.AdmissionResponse {
		if request.Name == "m1" {
			return testbed.Deny(http.StatusInternalServerError, "not this one")
		}
		return nil
	}})
	denied := l.mustAddOwner(t, "denied", "m1", worker)
	l.awaitChild(t, l.mustAddOwner(t, "denied", "m2", worker))
	l.awaitWarning(t, "denied", "Denied")
	l.wantNoChild(t, denied)
}
