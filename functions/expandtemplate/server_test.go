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

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

func TestServed(t *testing.T) {
	s := newSite(t, "testdata/byoh-crds.yaml")
	t.Run("a status update costs one read", s.statusUpdateCostsOneRead)
	t.Run("a foreign reference is not followed", s.foreignReferenceIsNotFollowed)
	t.Run("a terminating namespace is reported", s.terminatingNamespaceIsReported)
	t.Run("the doctor names the stuck", s.doctorNamesTheStuck)
	t.Run("beside a second creator", s.besideSecondCreator)
}

func TestSlowBesideSecondCreatorOnUpstreamCRDs(t *testing.T) {
	newSite(t, testbed.Upstream(t, "byoh/crds/*.yaml")...).besideSecondCreator(t)
}

func (s site) statusUpdateCostsOneRead(t *testing.T) {
	s.prepare(t, "reads")
	owner := s.mustAddOwner(t, "reads", "m1", worker)
	url, _ := s.Serve(t)
	s.announce(t, url, owner)
	s.awaitChild(t, owner)
	s.AwaitIdle(t)

	url, requests := s.Serve(t)
	s.announce(t, url, owner)
	s.AwaitIdle(t)
	if diff := cmp.Diff([]string{"GET /apis/" + byoh + "/namespaces/reads/k8sinstallerconfigs/m1"}, requests.TakeWork()); diff != "" {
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
	s.AwaitIdle(t)
	for _, request := range requests.TakeWork() {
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
	testbed.Must(t, testbed.Typed(s.Cluster).CoreV1().Namespaces().Delete(t.Context(), "closing", metav1.DeleteOptions{}))
	testbed.Eventually(t, func() error {
		_, err := s.Cluster.Client.Write(t.Context(), kube.RequestFor(functions.Create(functions.ConfigMaps, &metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{Namespace: "closing", GenerateName: "probe-"}}, "")))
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
	findings, err := s.Checks[0].Run(t.Context(), reconcile.NewView(s.Cluster.Client, time.Now))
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
	if version := again.GetAnnotations()[k8sVersion]; version != "v1.31.2" {
		t.Errorf("the deleted child came back with the version %q", version)
	}
}
