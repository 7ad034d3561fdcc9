package cloudflowapp_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/cloudflowapp"
	"github.com/clusterfn/clusterfn/functions/cloudflowapp/internal/v1alpha1"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

// live is a real API server in which the function has its generated roles and no other.
type live struct {
	bed
	*testbed.Installed
}

func startLive(t *testing.T, function functions.Function) live {
	t.Helper()
	cluster := testbed.Start(t)
	return live{bed{t, cluster.Client}, testbed.Install(t, cluster, function, nil)}
}

func (l live) apply(documents ...string) {
	l.Helper()
	testbed.Must(l.T, l.Cluster.ApplyYAML(l.Context(), strings.Join(documents, "\n---\n")))
}

func (l live) remove(kind functions.Kind, name string) {
	l.Helper()
	testbed.Must(l.T, kube.DeleteNow(l.Context(), l.client, kind.Ref(namespace, name)))
}

func (l live) awaitDeployment(what string, done func(*appsv1.Deployment) bool) {
	l.Helper()
	l.until("the Deployment "+what, func() bool {
		deployment := get[appsv1.Deployment](l.bed, functions.Deployments, "shop-main")
		return deployment != nil && done(deployment)
	})
}

// The whole life runs on events and waits alone, with two processes racing all the way.
func TestLifeOfAnApplication(t *testing.T) {
	l, kafka := startLive(t, cloudflowapp.Function()), startBroker(t)
	for range 2 {
		url, _ := l.Serve(t)
		l.Feed(t, url)
	}
	l.apply(application("shop", "akka"))
	l.awaitStatus("shop", "Pending", "Secret shop")
	l.apply(secret("shop", "shop", topicConfig("shop", at(kafka.address())), ""))
	l.awaitDeployment("to be made", func(*appsv1.Deployment) bool { return true })
	if len(kafka.PartitionInfos("shop")) != 3 {
		t.Fatal("the streamlet was deployed before its topic had its three partitions")
	}
	l.apply(podOf(l.bed, "shop-main", "first"))
	l.awaitStatus("shop", "Running", "")
	want := []v1alpha1.PodStatus{{Name: "first", Status: "Running", Ready: "True", Containers: new(1), ContainersReady: 1}}
	if diff := cmp.Diff(want, l.status("shop").StreamletStatuses[0].PodStatuses); diff != "" {
		t.Error(diff)
	}

	l.apply(secret("shop", "shop", topicConfig("shop", at(kafka.address())), container(`"resources": {"limits": {"cpu": 1.5}}`)))
	l.awaitDeployment("to get its limit", func(d *appsv1.Deployment) bool {
		return d.Spec.Template.Spec.Containers[0].Resources.Limits.Cpu().String() == "1500m"
	})
	if generation := get[appsv1.Deployment](l.bed, functions.Deployments, "shop-main").Generation; generation != 2 {
		t.Errorf("one change of the Secret took the Deployment to generation %d", generation)
	}

	l.edit(applications, "shop", `{"spec": {"deployments": [{"name": "shop.main", "streamlet_name": "main", "secret_name": "shop",
		"runtime": "akka", "image": "shop:1", "class_name": "Main", "replicas": 2, "endpoint": {"container_port": 8080}}]}}`)
	l.awaitStatus("shop", "Pending", "")
	l.apply(podOf(l.bed, "shop-main", "second"))
	l.awaitStatus("shop", "Running", "")

	l.edit(functions.Deployments, "shop-main", `{"spec": {"replicas": 7}}`)
	l.awaitDeployment("to be repaired", func(d *appsv1.Deployment) bool { return *d.Spec.Replicas == 2 })
	l.remove(functions.Services, "shop-main-service")
	l.remove(functions.Roles, "cloudflow-app-akka-role")
	l.until("the Service and the Role to return", func() bool {
		return get[corev1.Service](l.bed, functions.Services, "shop-main-service") != nil && get[rbacv1.Role](l.bed, functions.Roles, "cloudflow-app-akka-role") != nil
	})
	l.expectIdle()

	l.edit(applications, "shop", `{"spec": {"deployments": []}}`)
	l.until("the children to go", func() bool {
		return len(l.status("shop").StreamletStatuses) == 0 && len(list[appsv1.Deployment](l.bed, functions.Deployments)) == 0 &&
			get[corev1.Service](l.bed, functions.Services, "shop-main-service") == nil && get[rbacv1.RoleBinding](l.bed, functions.RoleBindings, "cloudflow-app-akka-rolebinding") == nil
	})
	l.remove(applications, "shop")
	if get[v1alpha1.CloudflowApplication](l.bed, applications, "shop") != nil || kafka.TopicInfo("shop") == nil {
		t.Error("the application must go at once, and its topic stay")
	}
	testbed.Eventually(t, func() error {
		var reasons []string
		for _, event := range list[corev1.Event](l.bed, functions.Events) {
			if event.Source.Component == l.Function.Name {
				reasons = append(reasons, event.Reason)
			}
		}
		slices.Sort(reasons)
		if want := []string{"ApplicationDeployed", "Removed", "StreamletConfigurationChanged", "StreamletDeployed", "StreamletScaled"}; !slices.Equal(slices.Compact(reasons), want) {
			return fmt.Errorf("got the Events %v, want %v", reasons, want)
		}
		return nil
	})
}

// expectIdle has a fresh process sweep, and fails if it writes anything but its summary.
func (l live) expectIdle() {
	l.Helper()
	url, requests := l.Serve(l.T)
	if summary, _ := l.Sweep(l.T, url); summary.Objects != 1 || summary.Held+summary.Failed+summary.Waiting > 0 {
		l.Errorf("the sweep of an idle application: %s", &summary)
	}
	for _, request := range requests.Take() {
		if !strings.HasPrefix(request, http.MethodGet) && !strings.HasSuffix(request, "/configmaps/"+l.State().Name) {
			l.Errorf("the sweep of an idle application sent %s", request)
		}
	}
}

func TestWithoutTheCRDItSaysWhatToAskFor(t *testing.T) {
	function, err := load(nil)
	testbed.Must(t, err)
	installed := &testbed.Installed{Function: function, Cluster: testbed.Start(t)}
	installed.Accounts, err = installed.Cluster.Grant(t.Context(), function)
	testbed.Must(t, err)
	url, _ := installed.Serve(t)
	summary, _ := installed.Sweep(t, url)
	if want := "Ask an administrator to install its CRD: kubectl apply -k deploy/crds/cloudflow-app"; len(summary.Problems) != 1 || !strings.Contains(summary.Problems[0], want) {
		t.Errorf("got the problems %q, want one with %q", summary.Problems, want)
	}
}
