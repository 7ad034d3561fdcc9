package cloudflowapp_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/cloudflowapp"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

// numbered repeats an entry of a list or a map, with its index in place of each #.
func numbered(count int, entry string) string {
	entries := make([]string, count)
	for i := range entries {
		entries[i] = strings.ReplaceAll(entry, "#", fmt.Sprint(i))
	}
	return strings.Join(entries, ", ")
}

func TestARefusedApplicationIsNamedAndStopsNoOther(t *testing.T) {
	const streamlet = `{name: s#, runtime: akka, image: i, class_name: Main}`
	mounts := numbered(101, `{name: v#, path: /v#, access_mode: ReadOnlyMany}`)
	for cause, edit := range map[string][2]string{
		"spec.service_account has a value of the wrong type":      {"streamlets: []", "streamlets: [], service_account: 7"},
		"spec.deployments.replicas has a value of the wrong type": {"class_name:", "replicas: 1.0e+30, class_name:"},
		"the limit of 250 streamlets":                             {"deployments: [", "deployments: [" + numbered(250, streamlet) + ", "},
		"the limit of 1000 port_mappings":                         {"port_mappings: {", "port_mappings: {" + numbered(1000, `p#: {id: t#, config: {}}`) + ", "},
		"the limit of 100 volume_mounts":                          {"streamlets: []", "streamlets: [{name: main, descriptor: {volume_mounts: [" + mounts + "]}}]"},
	} {
		t.Run(cause, func(t *testing.T) {
			b := inMemory(t,
				strings.Replace(application("bad", "akka"), edit[0], edit[1], 1), secret("bad", "bad", topicConfig("bad", unmanaged), ""),
				application("shop", "akka"), secret("shop", "shop", topicConfig("shop", unmanaged), ""))
			b.sweep()
			testbed.Must(t, b.hasStatus("bad", "Error", cause))
			if made := list[appsv1.Deployment](b, functions.Deployments); len(made) != 1 || made[0].Name != "shop-main" {
				t.Errorf("got %d Deployments, want that of shop alone", len(made))
			}
			if again := b.sweep(); len(again.Changes) > 0 {
				t.Errorf("a second sweep changed %v", again.Changes)
			}

			function, err := load(nil)
			testbed.Must(t, err)
			findings, err := function.Checks[2].Run(t.Context(), reconcile.NewView(b.client, time.Now))
			if err != nil || len(findings) != 1 || findings[0].About.Name != "bad" || !strings.Contains(findings[0].Message, cause) {
				t.Errorf("the doctor found %+v, %v", findings, err)
			}
		})
	}
}

// Cloudflow's own CRD does not declare service_account, and so stores any value there.
func TestSlowAnUnreadableApplicationOnUpstreamCRD(t *testing.T) {
	crds := testbed.Upstream(t, "cstor-cloudflow/crds/cloudflowapplications.*.yaml")
	l := startLive(t, cloudflowapp.Function())
	testbed.Must(t, l.Cluster.ApplyFiles(t.Context(), crds...))
	testbed.Eventually(t, func() error {
		return l.Cluster.ApplyYAML(t.Context(), strings.Replace(application("bad", "akka"), "streamlets: []", "streamlets: [], service_account: 7", 1))
	})
	l.apply(application("shop", "akka"), secret("shop", "shop", topicConfig("shop", unmanaged), ""))
	url, _ := l.Serve(t)
	if summary, _ := l.Sweep(t, url); summary.Failed > 0 || summary.Held != 1 {
		t.Errorf("the sweep: %s", &summary)
	}
	l.awaitStatus("bad", "Error", "spec.service_account")
	l.awaitDeployment("to be made", func(*appsv1.Deployment) bool { return true })
	if report := l.command(1, "doctor", "cloudflow-app"); !strings.Contains(report, "CloudflowApplication/default/bad: The application is left as it is") {
		t.Errorf("the doctor does not name it:\n%s", report)
	}
	l.remove(applications, "bad")
	if left := list[metav1.PartialObjectMetadata](l.bed, applications); len(left) != 1 {
		t.Errorf("%d applications are left", len(left))
	}
}

func TestAnUnreadableKeeperOfATopicStopsNoNeighbour(t *testing.T) {
	kafka := startBroker(t)
	b := inMemory(t, append(feed("first", at(kafka.address())),
		strings.Replace(application("second", "akka"), "id: second, config", "id: first, config", 1))...)
	b.sweep()
	b.edit(applications, "first", `{"spec": {"service_account": 7}}`)
	b.create(functions.Secrets, secret("second", "second", topicConfig("first", at(kafka.address())), ""))
	b.sweep()
	testbed.Must(t, b.hasStatus("first", "Error", "spec.service_account"))
	if get[appsv1.Deployment](b, functions.Deployments, "second-main") == nil {
		t.Errorf("the neighbour was not deployed: %+v", b.status("second"))
	}
	if keeper := get[corev1.ConfigMap](b, functions.ConfigMaps, "topic-first").Annotations["clusterfn.dev/application"]; keeper != "first" {
		t.Errorf("the topic's record went to %s", keeper)
	}
}

func TestSecretsBeyondALimitAreRefused(t *testing.T) {
	for cause, texts := range map[string][2]string{
		"is over the limit of 64 KiB": {topicConfig("shop", unmanaged), container(`"env": [` + numbered(3000, `{"name": "V#", "value": "#"}`) + `]`)},
		"over 16 times as long":       {topicConfig("shop", `"`+strings.Repeat("k", 400)+`": {`+numbered(1000, `"#": 1`)+`}`), ""},
		"at most 100 addresses":       {topicConfig("shop", at(numbered(101, "127.0.0.1:1"))), ""},
	} {
		t.Run(cause, func(t *testing.T) {
			b := inMemory(t, application("shop", "akka"), secret("shop", "shop", texts[0], texts[1]))
			b.sweep()
			testbed.Must(t, b.hasStatus("shop", "Error", cause))
		})
	}
}
