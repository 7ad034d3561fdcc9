package expandtemplate_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/clusterfn/clusterfn/cli"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/expandtemplate"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

// serveClusterAPI has Machine and Cluster served at these versions and no other. The site that it
// returns writes them at the newest.
func (s site) serveClusterAPI(tb testing.TB, served ...string) site {
	tb.Helper()
	all := []string{"v1beta1", "v1beta2"}
	for _, kind := range []string{"Machine", "Cluster"} {
		var versions []string
		for _, version := range all {
			versions = append(versions, fmt.Sprintf(`{name: %s, served: %t, storage: %t, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}`,
				version, slices.Contains(served, version), version == "v1beta2"))
		}
		patch, err := yaml.YAMLToJSON([]byte("spec: {versions: [" + strings.Join(versions, ", ") + "]}"))
		testbed.Must(tb, err)
		_, err = s.Cluster.Client.Write(tb.Context(), kube.Request{Verb: functions.VerbPatch, Target: functions.CustomResourceDefinitions.Ref("", strings.ToLower(kind)+"s.cluster.x-k8s.io"), Body: patch})
		testbed.Must(tb, err)
		for _, version := range all {
			if slices.Contains(served, version) {
				s.clusterAPI = "cluster.x-k8s.io/" + version
			}
			probe := functions.Kind{APIVersion: "cluster.x-k8s.io/" + version, Name: kind, Resource: strings.ToLower(kind) + "s", Namespaced: true}.Ref("default", "any")
			testbed.Eventually(tb, func() error {
				if _, err := s.Cluster.Client.Get(tb.Context(), probe); errors.Is(err, functions.ErrKindNotServed) == slices.Contains(served, version) {
					return fmt.Errorf("%s at %s is not yet as its CRD says", kind, version)
				}
				return nil
			})
		}
	}
	return s
}

func (s site) setPaused(t *testing.T, namespace string, paused bool) {
	t.Helper()
	testbed.Must(t, s.Cluster.ApplyYAML(t.Context(), fmt.Sprintf(`{apiVersion: %s, kind: Cluster, metadata: {namespace: %s, name: prod}, spec: {paused: %t}}`, s.clusterAPI, namespace, paused)))
}

// says runs the command line, and fails the test unless it prints want.
func says(t *testing.T, want string, args ...string) (output string) {
	t.Helper()
	var printed bytes.Buffer
	root := cli.New(expandtemplate.Function())
	root.SetArgs(args)
	root.SetOut(&printed)
	root.SetErr(&printed)
	if cli.Run(root); !strings.Contains(printed.String(), want) {
		t.Errorf("clusterfn %v does not say %q:\n%s", args, want, &printed)
	}
	return printed.String()
}

func TestBuiltInRuleAtEachVersionOfClusterAPI(t *testing.T) {
	s := newSite(t, "testdata/byoh-crds.yaml")
	kubeconfig := "--kubeconfig=" + s.Cluster.Kubeconfig
	for _, served := range [][]string{{"v1beta1"}, {"v1beta1", "v1beta2"}, {"v1beta2"}} {
		namespace := strings.Join(served, "-")
		t.Run(namespace, func(t *testing.T) {
			s := s.serveClusterAPI(t, served...)
			s.prepare(t, namespace)
			owner := s.mustAddOwner(t, namespace, "m1", worker)

			if report := says(t, "Owners without their K8sInstallerConfig: 1", "doctor", "expand-template", kubeconfig); strings.Contains(report, "cluster.x-k8s.io") {
				t.Errorf("the doctor misses a kind or a right:\n%s", report)
			}
			says(t, "k8sversion: v1.31.2", "plan", "expand-template", kubeconfig)
			recording := filepath.Join(t.TempDir(), "recorded.case.yaml")
			says(t, "", "record", "expand-template", "--sweep", "--events=1", "-o", recording, kubeconfig)
			says(t, "1 passed, 0 failed", "replay", "--faults", recording)
			if text, _ := os.ReadFile(recording); !bytes.Contains(text, []byte("create K8sInstallerConfig/"+namespace+"/m1")) {
				t.Errorf("the recording makes no child:\n%s", text)
			}

			// No source tells of the Cluster, and there is no sweep: only its own watch can end the wait.
			s.setPaused(t, namespace, true)
			url, requests := s.Serve(t)
			s.announce(t, url, owner)
			testbed.Eventually(t, func() error {
				if !slices.ContainsFunc(requests.Take(), func(request string) bool { return strings.HasSuffix(request, namespace+"/clusters") }) {
					return errors.New("the Cluster is not watched")
				}
				return nil
			})
			s.wantNoChild(t, owner)
			s.setPaused(t, namespace, false)
			if version := s.awaitChild(t, owner).GetAnnotations()[k8sVersion]; version != "v1.31.2" {
				t.Errorf("the child has the version %q", version)
			}
			s.wantWarnings(t, namespace)
		})
	}
	t.Run("neither", func(t *testing.T) {
		s.serveClusterAPI(t)
		says(t, "Machine (cluster.x-k8s.io/v1beta1 or cluster.x-k8s.io/v1beta2): the cluster does not serve this kind", "doctor", "expand-template", kubeconfig)
	})
}
