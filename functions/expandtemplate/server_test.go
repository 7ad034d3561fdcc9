package expandtemplate_test

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/expandtemplate"
	"github.com/clusterfn/clusterfn/internal/engine"
	"github.com/clusterfn/clusterfn/internal/kube"
	"github.com/clusterfn/clusterfn/internal/objects"
	"github.com/clusterfn/clusterfn/internal/source"
	"github.com/clusterfn/clusterfn/internal/testbed"
)

const byoh = "infrastructure.cluster.x-k8s.io/v1beta1"

var (
	byoMachines = functions.Kind{APIVersion: byoh, Name: "ByoMachine", Resource: "byomachines", Namespaced: true}
	configs     = functions.Kind{APIVersion: byoh, Name: "K8sInstallerConfig", Resource: "k8sinstallerconfigs", Namespaced: true}
	machines    = functions.Kind{APIVersion: "cluster.x-k8s.io/v1beta1", Name: "Machine", Resource: "machines", Namespaced: true}
)

// site is a control plane with the built-in rule installed.
type site struct{ *testbed.Installed }

func newSite(tb testing.TB, byohCRDs ...string) site {
	tb.Helper()
	cluster := testbed.Start(tb)
	testbed.Must(tb, cluster.ApplyFiles(tb.Context(), append(byohCRDs, "testdata/capi-crds.yaml")...))
	return site{testbed.Install(tb, cluster, expandtemplate.Function(), nil)}
}

// prepare gives a namespace a Cluster and the template worker.
func (s site) prepare(tb testing.TB, namespace string) {
	tb.Helper()
	testbed.Must(tb, s.Cluster.ApplyYAML(tb.Context(), fmt.Sprintf(`
{apiVersion: cluster.x-k8s.io/v1beta1, kind: Cluster, metadata: {namespace: %[1]s, name: prod}}
---
{apiVersion: %[2]s, kind: K8sInstallerConfigTemplate, metadata: {namespace: %[1]s, name: worker},
 spec: {template: {spec: {bundleRepo: registry.example.com/worker, bundleType: k8s}}}}`, namespace, byoh)))
}

func (s site) create(tb testing.TB, kind functions.Kind, text string) (kube.Meta, error) {
	trees, err := objects.Read("text", []byte(text))
	if err != nil {
		return kube.Meta{}, err
	}
	stored, err := s.Cluster.Client.Write(tb.Context(), functions.Create(kind, trees[0], ""))
	return kube.MetaOf(stored), err
}

const worker = "kind: K8sInstallerConfigTemplate, name: worker"

// addOwner makes a Machine and its ByoMachine, with the given fields in the reference.
func (s site) addOwner(tb testing.TB, owner functions.Ref, reference string) (kube.Meta, error) {
	machine, err := s.create(tb, machines, fmt.Sprintf(`
{apiVersion: cluster.x-k8s.io/v1beta1, kind: Machine, metadata: {namespace: %s, name: %s},
 spec: {version: v1.31.2+build.7, infrastructureRef: {apiVersion: %s, kind: ByoMachine, name: %[2]s}}}`, owner.Namespace, owner.Name, byoh))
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
  ownerReferences: [{apiVersion: cluster.x-k8s.io/v1beta1, kind: Machine, name: %[3]s, uid: %[4]s}]
spec:
  installerRef: {apiVersion: %[1]s, %[5]s}`, byoh, owner.Namespace, owner.Name, machine.UID, reference))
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

func (s site) wantWarnings(t *testing.T, namespace string, want ...string) {
	t.Helper()
	list, err := s.Cluster.Typed.CoreV1().Events(namespace).List(t.Context(), metav1.ListOptions{FieldSelector: "type=Warning"})
	testbed.Must(t, err)
	var got []string
	for _, event := range list.Items {
		got = append(got, event.InvolvedObject.Name+" "+event.Reason)
	}
	if diff := cmp.Diff(want, slices.Sorted(slices.Values(got))); diff != "" {
		t.Errorf("other Warnings:\n%s", diff)
	}
}

func TestOnAPIServer(t *testing.T) {
	s := newSite(t, "testdata/byoh-crds.yaml")
	t.Run("a status update costs one read", s.statusUpdateCostsOneRead)
	t.Run("a foreign reference is not followed", s.foreignReferenceIsNotFollowed)
	t.Run("a terminating namespace is reported", s.terminatingNamespaceIsReported)
	t.Run("the doctor names the stuck", s.doctorNamesTheStuck)
	t.Run("beside a second creator", s.besideSecondCreator)
}

func TestBesideSecondCreatorOnUpstreamCRDs(t *testing.T) {
	newSite(t, testbed.Upstream(t, "byoh/crds/*.yaml")...).besideSecondCreator(t)
}

func (s site) statusUpdateCostsOneRead(t *testing.T) {
	s.prepare(t, "reads")
	owner := s.mustAddOwner(t, "reads", "m1", worker)
	url, _ := s.Serve(t)
	s.announce(t, url, owner)
	s.awaitChild(t, owner)

	url, requests := s.Serve(t)
	requests.Take()
	s.announce(t, url, owner)
	if diff := cmp.Diff([]string{"GET /apis/" + byoh + "/namespaces/reads/k8sinstallerconfigs/m1"}, requests.Take()); diff != "" {
		t.Error(diff)
	}
}

func (s site) foreignReferenceIsNotFollowed(t *testing.T) {
	s.prepare(t, "tenant")
	s.prepare(t, "private")
	url, requests := s.Serve(t)
	for name, reference := range map[string]string{"namespace": worker + ", namespace: private", "kind": "kind: ByoHost, name: worker"} {
		owner := s.mustAddOwner(t, "tenant", name, reference)
		s.announce(t, url, owner)
		s.announce(t, url, owner)
	}
	for _, request := range requests.Take() {
		if strings.Contains(request, "worker") || !strings.HasPrefix(request, "GET ") && !strings.HasSuffix(request, "/events") {
			t.Errorf("it sent %s", request)
		}
	}
	s.wantWarnings(t, "tenant", "kind ReferenceRefused", "namespace ReferenceRefused")
}

// No Event can be made in such a namespace either, so the sweep's summary has to tell.
func (s site) terminatingNamespaceIsReported(t *testing.T) {
	s.prepare(t, "closing")
	s.mustAddOwner(t, "closing", "m1", worker)
	testbed.Must(t, s.Cluster.Typed.CoreV1().Namespaces().Delete(t.Context(), "closing", metav1.DeleteOptions{}))
	testbed.Eventually(t, func() error {
		_, err := s.Cluster.Client.Write(t.Context(), functions.Create(kube.ConfigMaps, &metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{Namespace: "closing", GenerateName: "probe-"}}, ""))
		if err == nil {
			return errors.New("the namespace still admits new objects")
		}
		return nil
	})
	url, _ := s.Serve(t)
	if summary, _ := s.Sweep(t, url); summary.Failed != 1 || !strings.Contains(summary.Problems[0], "being terminated") {
		t.Errorf("got the summary %+v", summary)
	}
}

func (s site) doctorNamesTheStuck(t *testing.T) {
	s.prepare(t, "doctor")
	s.mustAddOwner(t, "doctor", "fine", worker)
	s.mustAddOwner(t, "doctor", "stuck", "kind: K8sInstallerConfigTemplate, name: absent")
	findings, err := s.Checks[0].Run(t.Context(), engine.NewView(s.Cluster.Client, time.Now))
	testbed.Must(t, err)
	findings = slices.DeleteFunc(findings, func(f functions.Finding) bool { return f.About.Namespace != "doctor" })
	if len(findings) != 1 || findings[0].About.Name != "stuck" || findings[0].Reason != "TemplateMissing" {
		t.Errorf("got %+v", findings)
	}
}

// besideSecondCreator races two replicas and a stand-in for BYOH's controller for each child.
func (s site) besideSecondCreator(t *testing.T) {
	s.prepare(t, "race")
	for range 2 {
		url, _ := s.Serve(t)
		s.Feed(t, url)
	}
	const owners = 20
	var rivals errgroup.Group
	rivalWon := make([]bool, owners)
	for i := range owners {
		rivals.Go(func() error {
			name := fmt.Sprint("m", i)
			owner, err := s.addOwner(t, byoMachines.Ref("race", name), worker)
			if err != nil {
				return err
			}
			time.Sleep(time.Duration(i*i) * 5 * time.Millisecond) // So that each side wins some.
			_, err = s.create(t, configs, fmt.Sprintf(`{apiVersion: %s, kind: K8sInstallerConfig, spec: {bundleRepo: rival, bundleType: k8s},
  metadata: {namespace: race, name: %s, ownerReferences: [{apiVersion: %[1]s, kind: ByoMachine, name: %[2]s, uid: %[3]s, controller: true}]}}`, byoh, name, owner.UID))
			if rivalWon[i] = err == nil; kube.Code(err) == http.StatusConflict {
				return nil
			}
			return err
		})
	}
	testbed.Must(t, rivals.Wait())
	for i, won := range rivalWon {
		child := s.awaitChild(t, byoMachines.Ref("race", fmt.Sprint("m", i)))
		if theirs := objects.Text(child, "spec", "bundleRepo") == "rival"; theirs != won || child.GetGeneration() != 1 {
			t.Errorf("the first creator's child did not stand: %s", objects.JSON(child))
		}
	}
	s.wantWarnings(t, "race")

	testbed.Must(t, kube.DeleteNow(t.Context(), s.Cluster.Client, configs.Ref("race", "m0")))
	again := s.awaitChild(t, byoMachines.Ref("race", "m0"))
	if version := again.GetAnnotations()["byoh.infrastructure.cluster.x-k8s.io/k8sversion"]; version != "v1.31.2" {
		t.Errorf("the deleted child came back with the version %q", version)
	}
}
