package cloudflowapp_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/cloudflowapp"
	"github.com/clusterfn/clusterfn/functions/cloudflowapp/internal/v1alpha1"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
	"github.com/clusterfn/clusterfn/internal/text/textfile"
)

const (
	ourCRD         = "crds/cloudflow.lightbend.com_cloudflowapplications.yaml"
	upstreamCRD    = "cstor-cloudflow/crds/cloudflowapplications.cloudflow.lightbend.com.yaml"
	upstreamSample = "cstor-cloudflow/samples/cloudflowapplication-swiss-knife.json"
)

type schema = apiextensionsv1.JSONSchemaProps

func readTree(t *testing.T, path string) *objects.Tree {
	t.Helper()
	trees, err := objects.ReadFile(path, textfile.MiB)
	testbed.Must(t, err)
	return trees[0]
}

// readCRD returns a CRD without its schema, and apart from it each part of that schema by its path.
func readCRD(t *testing.T, path string) (apiextensionsv1.CustomResourceDefinitionSpec, map[string]schema) {
	t.Helper()
	crd, err := functions.Decode[apiextensionsv1.CustomResourceDefinition](objects.JSON(readTree(t, path)))
	testbed.Must(t, err)
	parts := map[string]schema{}
	var add func(string, schema)
	add = func(path string, part schema) {
		for name, property := range part.Properties {
			add(path+"."+name, property)
		}
		if part.Items != nil {
			add(path+"[]", *part.Items.Schema)
		}
		if part.AdditionalProperties != nil {
			add(path+"[]", *part.AdditionalProperties.Schema)
		}
		part.Properties, part.Items, part.AdditionalProperties = nil, nil, nil
		slices.Sort(part.Required)
		parts[path] = part
	}
	add("", *crd.Spec.Versions[0].Schema.OpenAPIV3Schema)
	crd.Spec.Versions[0].Schema = nil
	return crd.Spec, parts
}

func TestCRDDescribesEveryField(t *testing.T) {
	_, parts := readCRD(t, ourCRD)
	for path, part := range parts {
		// Kubernetes allows no description on metadata, and a collection's own covers its entries.
		if part.Description == "" && path != ".metadata" && !strings.HasSuffix(path, "[]") {
			t.Errorf("%s has no description", path)
		}
	}
}

func TestSlowCRDDiffersFromUpstreamOnlyInWhatItKeeps(t *testing.T) {
	upstream, want := readCRD(t, testbed.Upstream(t, upstreamCRD)[0])
	ours, got := readCRD(t, ourCRD)
	if diff := cmp.Diff(upstream, ours, cmpopts.IgnoreFields(apiextensionsv1.CustomResourceDefinitionVersion{}, "AdditionalPrinterColumns")); diff != "" {
		t.Errorf("(-upstream +ours):\n%s", diff)
	}
	open := schema{Type: "object", XPreserveUnknownFields: new(true)}
	want[".spec.deployments[].config"], want[".spec.deployments[].port_mappings[].config"] = open, open
	want[".status.streamlet_statuses[].pod_statuses[].nr_of_containers"] = schema{Type: "integer"}
	// Upstream leaves these undeclared, though the API server and the operator take them so.
	want[".apiVersion"], want[".kind"], want[".metadata"] = schema{Type: "string"}, schema{Type: "string"}, schema{Type: "object"}
	want[".spec.service_account"] = schema{Type: "string"}
	if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(schema{}, "Description")); diff != "" {
		t.Errorf("(-upstream and its cures +ours):\n%s", diff)
	}
}

// The sample is taken over under upstream's CRD, which an administrator then replaces.
func TestSlowUpstreamSample(t *testing.T) {
	sample := readTree(t, testbed.Upstream(t, upstreamSample)[0])
	l, kafka := startLive(t, cloudflowapp.Function()), startBroker(t)
	testbed.Must(t, l.Cluster.ApplyFiles(t.Context(), testbed.Upstream(t, upstreamCRD)...))
	l.until("upstream's CRD to prune", func() bool { return !l.keepsTopicConfig() })

	sample.SetNamespace(namespace)
	testbed.Must(t, l.Cluster.Apply(t.Context(), sample))
	for _, streamlet := range get[v1alpha1.CloudflowApplication](l.bed, applications, "swiss-knife").Spec.Deployments {
		var ports []string
		for name, port := range streamlet.PortMappings {
			ports = append(ports, fmt.Sprintf(`%q: {"id": %q, "config": {%s}}`, name, port.ID, at(kafka.address())))
		}
		l.apply(secret("swiss-knife", streamlet.SecretName, runnerConfig(strings.Join(ports, ", ")), "{}"))
	}
	url, _ := l.Serve(t)
	l.Feed(t, url)
	testbed.Ping(t, url)
	l.until("six Deployments", func() bool { return len(list[appsv1.Deployment](l.bed, functions.Deployments)) >= 6 })
	for _, deployment := range list[appsv1.Deployment](l.bed, functions.Deployments) {
		l.apply(podOf(l.bed, deployment.Name, deployment.Name))
	}
	l.awaitStatus("swiss-knife", "Running", "")

	type counts struct{ Deployments, Services, Roles, Bindings, Records, Topics, External int }
	got := counts{
		Deployments: len(list[appsv1.Deployment](l.bed, functions.Deployments)), Services: owned(list[corev1.Service](l.bed, functions.Services)),
		Roles: owned(list[rbacv1.Role](l.bed, functions.Roles)), Bindings: owned(list[rbacv1.RoleBinding](l.bed, functions.RoleBindings)),
	}
	for _, record := range list[corev1.ConfigMap](l.bed, functions.ConfigMaps) {
		if got.Records++; kafka.TopicInfo(record.Data["name"]) != nil {
			got.Topics++
		}
	}
	for _, streamlet := range l.status("swiss-knife").StreamletStatuses {
		if streamlet.PodStatuses[0].Name == "<external>" {
			got.External++
		}
	}
	if want := (counts{Deployments: 6, Roles: 1, Bindings: 1, Records: 4, Topics: 4, External: 4}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}

	counted := func() bool { return l.status("swiss-knife").StreamletStatuses[1].PodStatuses[0].Containers != nil }
	if counted() {
		t.Error("upstream's CRD kept nr_of_containers, so this test proves no cure")
	}
	testbed.Must(t, l.Cluster.ApplyFiles(t.Context(), ourCRD))
	l.until("our CRD to keep a topic's config", l.keepsTopicConfig)
	l.until("a sweep to restore nr_of_containers", func() bool { l.Sweep(t, url); return counted() })
}

func owned[T metav1.Object](all []T) int {
	return len(slices.DeleteFunc(all, func(object T) bool { return metav1.GetControllerOf(object) == nil }))
}

// keepsTopicConfig stores an application that the function ignores, and reads its topic's config back.
func (l live) keepsTopicConfig() bool {
	l.Helper()
	probe, err := objects.Read("the probe", []byte(strings.NewReplacer("config: {}", "config: {managed: false}", "managed-by: cloudflow", "managed-by: test").Replace(application("probe", "spark"))))
	testbed.Must(l.T, err)
	stored, err := l.client.Write(l.Context(), kube.RequestFor(functions.Create(applications, probe[0], "probe the CRD")))
	testbed.Must(l.T, err)
	l.remove(applications, "probe")
	app, err := functions.Decode[v1alpha1.CloudflowApplication](stored)
	testbed.Must(l.T, err)
	return string(app.Spec.Deployments[0].PortMappings["out"].Config.Raw) == `{"managed":false}`
}
