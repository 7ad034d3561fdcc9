package cloudflowapp_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	admissionv1 "k8s.io/api/admission/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/cloudflowapp"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

// living is an application's life beside the real controllers. Each step goes on from the last,
// on events and waits alone.
type living struct {
	live
	kafka *broker
	// url and requests are those of the one replica that gets the events.
	url      string
	requests *testbed.Requests
}

func TestSlowLivingApplication(t *testing.T) {
	installed := testbed.Living(t, cloudflowapp.Function(), nil)
	testbed.Must(t, installed.Cluster.AddNodes(t.Context(), "n1"))
	url, requests := installed.Serve(t)
	installed.Feed(t, url)
	kafka := startBroker(t)
	for _, step := range []struct {
		name string
		run  func(living)
	}{
		{"a missing account is named until it comes", living.missingAccount},
		{"a full quota is named until it is raised", living.fullQuota},
		{"a webhook's refusal is quoted without the Secret's values", living.refusingWebhook},
		{"a running application gets no write", living.idle},
		{"a bad replica count holds its own application alone", living.badNeighbour},
		{"deletion in the background leaves the neighbour its Role", living.backgroundDeletion},
		{"deletion in the foreground makes nothing again", living.foregroundDeletion},
	} {
		if !t.Run(step.name, func(t *testing.T) {
			step.run(living{live{bed{t, installed.Cluster.Client}, installed}, kafka, url, requests})
		}) {
			return
		}
	}
}

// scaleShop gives shop a second streamlet beside main, which has an endpoint and this many replicas.
func (l living) scaleShop(replicas int) {
	l.Helper()
	const shared = `"secret_name": "shop", "runtime": "akka", "image": "shop:1", "class_name": "Main"`
	l.edit(applications, "shop", fmt.Sprintf(`{"spec": {"deployments": [
		{"name": "shop.main", "streamlet_name": "main", %s, "replicas": %d, "endpoint": {"container_port": 8080}, "port_mappings": {"out": {"id": "shop", "config": {}}}},
		{"name": "shop.audit", "streamlet_name": "audit", %[1]s}]}}`, shared, replicas))
}

func (l living) awaitRunning(app string, podCount int) {
	l.Helper()
	testbed.Eventually(l.T, func() error {
		status, counted := l.status(app), 0
		for _, streamlet := range status.StreamletStatuses {
			counted += len(streamlet.PodStatuses)
		}
		if status.AppStatus != "Running" || status.AppMessage != "" || counted != podCount {
			return fmt.Errorf("%s must run %d pods with no message: %+v", app, podCount, status)
		}
		return nil
	})
}

// expectWarnings waits for one Warning of the function's with each text, and allows no other.
func (l living) expectWarnings(texts ...string) {
	l.Helper()
	testbed.Eventually(l.T, func() error {
		var got []string
		for _, event := range list[corev1.Event](l.bed, functions.Events) {
			if event.Source.Component == l.Function.Name && event.Type == corev1.EventTypeWarning {
				got = append(got, event.Message)
			}
		}
		if len(got) != len(texts) || slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(strings.Join(got, "\n"), text) }) {
			return fmt.Errorf("got the Warnings %q, want one for each of %q", got, texts)
		}
		return nil
	})
}

const (
	noAccount = `serviceaccount "cloudflow-app-serviceaccount" not found`
	noRoom    = "exceeded quota: team"
	denial    = "denied the request, in words that kubectl describe deployment shows"
)

func (l living) missingAccount() {
	l.apply(application("shop", "akka"))
	l.scaleShop(1)
	l.apply(secret("shop", "shop", topicConfig("shop", at(l.kafka.address())), ""))
	l.awaitStatus("shop", "Error", "Streamlets main, audit: Kubernetes cannot create the pods: error looking up service account")
	l.apply(`{apiVersion: v1, kind: ServiceAccount, metadata: {namespace: default, name: cloudflow-app-serviceaccount}}`)
	l.awaitRunning("shop", 2)
	l.expectWarnings(noAccount)
}

func (l living) setQuota(podCount int) {
	l.Helper()
	l.apply(fmt.Sprintf(`{apiVersion: v1, kind: ResourceQuota, metadata: {namespace: default, name: team}, spec: {hard: {pods: %d}}}`, podCount))
	l.until("the quota to count", func() bool {
		quota, err := testbed.Typed(l.Cluster).CoreV1().ResourceQuotas(namespace).Get(l.Context(), "team", metav1.GetOptions{})
		return err == nil && quota.Status.Hard.Pods().Value() == int64(podCount)
	})
}

func (l living) fullQuota() {
	for _, limit := range []int{2, 3} { // The second stall has another pod's name, and other counts.
		l.setQuota(limit)
		l.scaleShop(limit)
		l.awaitStatus("shop", "Error", fmt.Sprintf("Streamlet main: Kubernetes cannot create the pods: %s, requested: pods=1, used: pods=%d", noRoom, limit))
		l.setQuota(100)
		l.awaitRunning("shop", limit+1)
	}
	l.expectWarnings(noAccount, noRoom)
}

func (l living) refusingWebhook() {
	l.scaleShop(1)
	l.awaitRunning("shop", 2)
	testbed.Webhook(l.T, l.Cluster, testbed.Hook{Name: "pods.example.com", Kind: functions.Pods, Review: func(request *admissionv1.AdmissionRequest) *admissionv1.AdmissionResponse {
		if strings.Contains(string(request.Object.Raw), private) {
			return testbed.Deny(http.StatusForbidden, fmt.Sprintf("PASSWORD is %q in %s", private, request.Name))
		}
		return nil
	}})
	config := topicConfig("shop", at(l.kafka.address()))
	l.apply(secret("shop", "shop", config, container(`"env": [{"name": "PASSWORD", "value": "`+private+`"}]`)))
	// The old pod of main still runs, since it has an endpoint and so a rolling update.
	l.awaitStatus("shop", "Error", "Streamlets main, audit: Kubernetes cannot create the pods: admission webhook")
	l.expectDiscreet("the status", l.status("shop").AppMessage, denial)
	l.apply(secret("shop", "shop", config, ""))
	l.awaitRunning("shop", 2)
	// The Deployments went on giving that reason for a moment after their pods had lost the password.
	l.expectWarnings(noAccount, noRoom, denial)
}

func (l living) idle() {
	l.until("the rollouts to end", func() bool {
		return !slices.ContainsFunc(list[appsv1.Deployment](l.bed, functions.Deployments), func(d *appsv1.Deployment) bool {
			return d.Status.ObservedGeneration != d.Generation || d.Status.AvailableReplicas != 1 || d.Status.Replicas != 1
		})
	})
	l.awaitRunning("shop", 2)
	l.expectIdle()
}

func (l living) badNeighbour() {
	l.apply(strings.Replace(application("bad", "akka"), "class_name:", "replicas: 9999999999, class_name:", 1), secret("bad", "bad", topicConfig("bad", unmanaged), ""))
	l.awaitStatus("bad", "Error", "replicas is 9999999999")
	l.apply(application("mail", "akka"), secret("mail", "mail", topicConfig("mail", unmanaged), ""))
	l.awaitRunning("mail", 1)
	l.delete("bad", metav1.DeletePropagationBackground)
}

// delete deletes an application, and waits for it and for all that it alone owned to go.
func (l living) delete(app string, policy metav1.DeletionPropagation) {
	l.Helper()
	options := fmt.Appendf(nil, `{"propagationPolicy": %q}`, policy)
	_, err := l.client.Write(l.Context(), kube.Request{Verb: functions.VerbDelete, Target: applications.Ref(namespace, app), Body: options})
	testbed.Must(l.T, err)
	testbed.Eventually(l.T, func() error {
		for _, kind := range []functions.Kind{applications, functions.Deployments, functions.Services, functions.Pods, functions.Roles, functions.RoleBindings} {
			for _, object := range list[metav1.PartialObjectMetadata](l.bed, kind) {
				if strings.HasPrefix(object.Name, app) || slices.ContainsFunc(object.OwnerReferences, func(owner metav1.OwnerReference) bool { return owner.Name == app }) {
					return fmt.Errorf("%s %s is still there, or still has %s as an owner", kind.Name, object.Name, app)
				}
			}
		}
		return nil
	})
}

func (l living) backgroundDeletion() {
	before := get[rbacv1.Role](l.bed, functions.Roles, "cloudflow-app-akka-role")
	l.delete("shop", metav1.DeletePropagationBackground)
	l.until("the Role to pass to mail", func() bool {
		role := get[rbacv1.Role](l.bed, functions.Roles, before.Name)
		return role != nil && role.UID == before.UID && role.Labels["app.kubernetes.io/part-of"] == "mail"
	})
	l.awaitRunning("mail", 1)
	if get[corev1.ConfigMap](l.bed, functions.ConfigMaps, "topic-shop") == nil || l.kafka.TopicInfo("shop") == nil {
		l.Error("the topic and its record must stay")
	}
}

func (l living) foregroundDeletion() {
	l.requests.Take()
	l.delete("mail", metav1.DeletePropagationForeground)
	l.Sweep(l.T, l.url)
	for _, request := range l.requests.Take() {
		if strings.HasPrefix(request, http.MethodPost) && !strings.HasSuffix(request, "/events") {
			l.Errorf("the deletion made it send %s", request)
		}
	}
	if get[rbacv1.Role](l.bed, functions.Roles, "cloudflow-app-akka-role") != nil || get[rbacv1.RoleBinding](l.bed, functions.RoleBindings, "cloudflow-app-akka-rolebinding") != nil {
		l.Error("the Role or its binding outlives the last application")
	}
}
