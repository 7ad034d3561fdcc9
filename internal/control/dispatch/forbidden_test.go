package dispatch_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/clusterfn/clusterfn/internal/control/clock"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"

	admissionv1 "k8s.io/api/admission/v1"

	corev1 "k8s.io/api/core/v1"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/yaml"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/activity"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

// podMaker creates the pod that a ConfigMap describes.
var podMaker = functions.Function{Name: "pod-maker", Declare: func(config.Settings) (functions.Declaration, error) {
	return functions.Declaration{
		Watches: []functions.Watch{{Kind: functions.ConfigMaps}},
		Permissions: []functions.Permission{
			{Kind: functions.ConfigMaps, Verbs: []string{"get", "list"}}, {Kind: functions.Pods, Verbs: []string{"create"}},
		},
		Chores: []functions.Chore{{Kind: functions.ConfigMaps, Decide: func(ctx context.Context, view functions.View, key functions.Ref) (functions.Plan, error) {
			order, err := functions.Subject[corev1.ConfigMap](ctx, view)
			if order == nil || view.Outcome(functions.VerbCreate, functions.Pods.Ref(key.Namespace, key.Name)).Tried {
				return functions.Plan{}, err
			}
			pod := &corev1.Pod{
				ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name},
				Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "main", Image: "web"}}},
			}
			err = yaml.Unmarshal([]byte(order.Data["pod"]), pod)
			return functions.Do(functions.Create(functions.Pods, pod, "make it")), err
		}}},
	}, nil
}}

// The words are those of the API server's quota plugin, for states that a test cannot hold it in.
func TestAQuotaThatIsUncountedOrAbsentGetsItsOwnCure(t *testing.T) {
	for cause, cure := range map[string]string{
		"status unknown for quota: team, resources: pods": "Wait for Kubernetes to count",
		"insufficient quota to consume: requests.storage": "a ResourceQuota that covers this",
	} {
		g := newRig(t, 1, untried(create("x")))
		g.onWrite = func(kube.Request) error {
			return apierrors.NewForbidden(schema.GroupResource{}, "x", errors.New(cause))
		}
		g.deliver()
		if !slices.ContainsFunc(g.records, func(r activity.Record) bool { return strings.Contains(r.Finding.Message, cure) }) {
			t.Errorf("%s: no warning says %q in %+v", cause, cure, g.records)
		}
	}
}

func TestSlowEach403OfALivingClusterGetsItsOwnCure(t *testing.T) {
	installed := testbed.Living(t, podMaker, nil)
	testbed.Webhook(t, installed.Cluster, testbed.Hook{
		Name: "pods.example.com", Kind: functions.Pods,
		Review: func(request *admissionv1.AdmissionRequest) *admissionv1.AdmissionResponse {
			if request.Namespace != "webhook" {
				return nil
			}
			return testbed.Deny(http.StatusForbidden, `User "x" cannot do that, having exceeded quota`)
		},
	})
	as := func(user string) *rest.Config {
		connection := rest.CopyConfig(installed.Cluster.Admin)
		connection.Impersonate.UserName = user
		return connection
	}
	const (
		quota       = `{apiVersion: v1, kind: ResourceQuota, metadata: {namespace: HERE, name: team}, spec: {hard: {%s}}}`
		limits      = `{apiVersion: v1, kind: LimitRange, metadata: {namespace: HERE, name: team}, spec: {limits: [%s]}}`
		rolesAdvice = "render and apply the manifests again"
	)
	for namespace, c := range map[string]struct {
		objects, pod string
		deleted      bool
		as           *rest.Config
		cause, cure  string
	}{
		"full-quota":      {objects: fmt.Sprintf(quota, "pods: 0"), cause: "exceeded quota: team", cure: "Raise that ResourceQuota"},
		"demanding-quota": {objects: fmt.Sprintf(quota, "limits.cpu: 1"), cause: "must specify limits.cpu", cure: "LimitRange with defaults"},
		"limit-range":     {objects: fmt.Sprintf(limits, "{type: Pod, min: {cpu: 1}}"), cause: "minimum cpu usage per Pod", cure: "within the namespace's LimitRange"},
		"limit-ratio": {
			objects: fmt.Sprintf(limits, "{type: Container, maxLimitRequestRatio: {cpu: 2}}"),
			cause:   "limit to request ratio", cure: "within the namespace's LimitRange",
		},
		"pod-security": {
			objects: `{apiVersion: v1, kind: Namespace, metadata: {name: HERE, labels: {pod-security.kubernetes.io/enforce: restricted}}}`,
			cause:   "violates PodSecurity", cure: "label pod-security.kubernetes.io/enforce",
		},
		"terminating": {deleted: true, cause: "being terminated", cure: "Nothing new can be made in it"},
		"policy": {objects: `{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {name: no-pods}, spec: {
  matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]},
  validations: [{expression: "request.namespace != 'HERE'", reason: Forbidden}]}}
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {name: no-pods},
  spec: {policyName: no-pods, validationActions: [Deny]}}`, cause: "ValidatingAdmissionPolicy 'no-pods'", cure: "ask the owner"},
		"webhook":      {cause: `webhook "pods.example.com" denied`, cure: "ask the owner"},
		"other-plugin": {pod: "spec: {priorityClassName: absent}", cause: "no PriorityClass", cure: "Remove that cause"},
		"owner-reference": {
			pod:   "metadata: {ownerReferences: [{apiVersion: v1, kind: ConfigMap, name: order, uid: u, blockOwnerDeletion: true}]}",
			cause: "cannot set blockOwnerDeletion", cure: rolesAdvice,
		},
		"own-account":  {as: as("system:serviceaccount:elsewhere:pod-maker"), cause: "cannot get resource", cure: rolesAdvice},
		"another-user": {as: as("alice"), cause: `User "alice" cannot`, cure: "ask an administrator for the right"},
	} {
		t.Run(namespace, func(t *testing.T) {
			testbed.Must(t, installed.Cluster.ApplyYAML(t.Context(), strings.ReplaceAll(fmt.Sprintf(
				"{apiVersion: v1, kind: ConfigMap, metadata: {namespace: HERE, name: order, finalizers: [example.com/keep]}, data: {pod: %q}}\n---\n%s", c.pod, c.objects), "HERE", namespace)))
			if c.deleted {
				testbed.Must(t, testbed.Typed(installed.Cluster).CoreV1().Namespaces().Delete(t.Context(), namespace, metav1.DeleteOptions{}))
			}
			got := warningWith(t, installed, cmp.Or(c.as, installed.AsFunction), namespace, c.cause)
			if t.Log(got); !strings.Contains(got, c.cure) || c.cure != rolesAdvice && strings.Contains(got, "manifests") {
				t.Errorf("want the cure %q", c.cure)
			}
		})
	}
}

// warningWith delivers the namespace's order until a warning has the cause, since admission takes a moment to see new rules.
func warningWith(t *testing.T, installed *testbed.Installed, connection *rest.Config, namespace, cause string) (message string) {
	t.Helper()
	cluster, err := kube.Connect(connection, 1)
	testbed.Must(t, err)
	maker := reconcile.New(installed.Function, reconcile.Options{
		Cluster: cluster, Events: kube.Discard{}, Clock: clock.Real{},
		Observe: func(_ context.Context, r activity.Record) {
			if r.Type == activity.Found {
				message = r.Finding.Message
			}
		},
	})
	testbed.Eventually(t, func() error {
		err := kube.DeleteNow(t.Context(), installed.Cluster.Client, functions.Pods.Ref(namespace, "order"))
		maker.Run(t.Context(), reconcile.Request{Key: functions.ConfigMaps.Ref(namespace, "order"), Deadline: time.Now().Add(time.Minute), Writing: func(functions.Ref) {}})
		if !strings.Contains(message, cause) {
			return errors.Join(fmt.Errorf("the warning is %q", message), err)
		}
		return nil
	})
	return message
}
