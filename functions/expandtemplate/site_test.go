package expandtemplate_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/expandtemplate"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
	"github.com/clusterfn/clusterfn/internal/replay/source"
)

const (
	byoh       = "infrastructure.cluster.x-k8s.io/v1beta1"
	k8sVersion = "byoh.infrastructure.cluster.x-k8s.io/k8sversion"
)

var (
	byoMachines = functions.Kind{APIVersion: byoh, Name: "ByoMachine", Resource: "byomachines", Namespaced: true}
	configs     = functions.Kind{APIVersion: byoh, Name: "K8sInstallerConfig", Resource: "k8sinstallerconfigs", Namespaced: true}
)

// site is a control plane with the built-in rule installed.
type site struct {
	*testbed.Installed
	// clusterAPI is the apiVersion at which the test writes Machines and Clusters.
	clusterAPI string
}

func (s site) machines() functions.Kind {
	return functions.Kind{APIVersion: s.clusterAPI, Name: "Machine", Resource: "machines", Namespaced: true}
}

func newSite(tb testing.TB, byohCRDs ...string) site {
	tb.Helper()
	cluster := testbed.Start(tb)
	testbed.Must(tb, cluster.ApplyFiles(tb.Context(), append(byohCRDs, "testdata/capi-crds.yaml")...))
	return site{testbed.Install(tb, cluster, expandtemplate.Function(), nil), "cluster.x-k8s.io/v1beta1"}
}

// prepare gives a namespace a Cluster and the template worker.
func (s site) prepare(tb testing.TB, namespace string) {
	tb.Helper()
	testbed.Must(tb, s.Cluster.ApplyYAML(tb.Context(), fmt.Sprintf(`
{apiVersion: %[3]s, kind: Cluster, metadata: {namespace: %[1]s, name: prod}}
---
{apiVersion: %[2]s, kind: K8sInstallerConfigTemplate, metadata: {namespace: %[1]s, name: worker},
 spec: {template: {spec: {bundleRepo: registry.example.com/worker, bundleType: k8s}}}}`, namespace, byoh, s.clusterAPI)))
}

func (s site) create(tb testing.TB, kind functions.Kind, text string) (kube.Meta, error) {
	trees, err := objects.Read("text", []byte(text))
	if err != nil {
		return kube.Meta{}, err
	}
	stored, err := s.Cluster.Client.Write(tb.Context(), kube.RequestFor(functions.Create(kind, trees[0], "")))
	return kube.MetaOf(stored), err
}

const worker = "kind: K8sInstallerConfigTemplate, name: worker"

// addOwner makes a Machine and its ByoMachine, with the given fields in the reference.
func (s site) addOwner(tb testing.TB, owner functions.Ref, reference string) (kube.Meta, error) {
	group := "apiVersion: " + byoh
	if strings.HasSuffix(s.clusterAPI, "v1beta2") {
		group = "apiGroup: " + byoMachines.Group()
	}
	machine, err := s.create(tb, s.machines(), fmt.Sprintf(`
{apiVersion: %s, kind: Machine, metadata: {namespace: %s, name: %s},
 spec: {version: v1.31.2+build.7, infrastructureRef: {%s, kind: ByoMachine, name: %[3]s}}}`, s.clusterAPI, owner.Namespace, owner.Name, group))
	if err != nil {
		return machine, err
	}
	return s.create(tb, byoMachines, fmt.Sprintf(`
apiVersion: %s
kind: ByoMachine
metadata:
  namespace: %s
  name: %s
  labels: {cluster.x-k8s.io/cluster-name: prod}
  ownerReferences: [{apiVersion: %[6]s, kind: Machine, name: %[3]s, uid: %[4]s}]
spec:
  installerRef: {apiVersion: %[1]s, %[5]s}`, byoh, owner.Namespace, owner.Name, machine.UID, reference, s.clusterAPI))
}

func (s site) mustAddOwner(t *testing.T, namespace, name, reference string) functions.Ref {
	t.Helper()
	owner := byoMachines.Ref(namespace, name)
	_, err := s.addOwner(t, owner, reference)
	testbed.Must(t, err)
	return owner
}

// announce posts an update of the object as it is stored.
func (s site) announce(t *testing.T, url string, ref functions.Ref) {
	t.Helper()
	stored, err := s.Cluster.Client.Get(t.Context(), ref)
	testbed.Must(t, err)
	testbed.Must(t, source.Post(t.Context(), url, events.FromHint(source.Name, functions.Hint{Ref: ref, Action: functions.Updated, Object: stored})))
}

func (s site) awaitChild(t *testing.T, owner functions.Ref) (child *objects.Tree) {
	t.Helper()
	testbed.Eventually(t, func() (err error) {
		if child, err = objects.Fetch(t.Context(), s.Cluster.Client, configs.Ref(owner.Namespace, owner.Name)); child == nil {
			return fmt.Errorf("%s has no child: %w", owner, err)
		}
		return nil
	})
	return child
}

func (s site) wantNoChild(t *testing.T, owner functions.Ref) {
	t.Helper()
	if child, err := s.Cluster.Client.Get(t.Context(), configs.Ref(owner.Namespace, owner.Name)); child != nil || err != nil {
		t.Errorf("%s must have no child, and got %s, %v", owner, child, err)
	}
}

func (s site) wantWarnings(t *testing.T, namespace string, want ...string) {
	t.Helper()
	list, err := testbed.Typed(s.Cluster).CoreV1().Events(namespace).List(t.Context(), metav1.ListOptions{FieldSelector: "type=Warning,source=expand-template"})
	testbed.Must(t, err)
	var got []string
	for _, event := range list.Items {
		got = append(got, event.InvolvedObject.Name+" "+event.Reason)
	}
	if diff := cmp.Diff(want, slices.Sorted(slices.Values(got))); diff != "" {
		t.Errorf("other Warnings:\n%s", diff)
	}
}
