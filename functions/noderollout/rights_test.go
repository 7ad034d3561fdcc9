package noderollout_test

import (
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"

	"github.com/clusterfn/clusterfn/functions/noderollout"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

func TestItsRoleCanMarkANodeButNotCordonOrEvict(t *testing.T) {
	b := bed{t, testbed.Install(t, testbed.Start(t), noderollout.Function(), nil)}
	b.addNodes(1)
	ctx, client := t.Context(), kubernetes.NewForConfigOrDie(b.AsFunction)
	patch := []byte(`{"metadata":{"labels":{"marked":"yes"}},"spec":{"unschedulable":true,"taints":[{"key":"out","effect":"NoExecute"}]}}`)

	n, err := client.CoreV1().Nodes().Patch(ctx, nodeName(0), types.MergePatchType, patch, metav1.PatchOptions{}, "status")
	if testbed.Must(t, err); n.Labels["marked"] != "yes" || n.Spec.Unschedulable || len(n.Spec.Taints) > 0 {
		t.Errorf("through its status, the node became %v %v", n.Labels, n.Spec)
	}
	_, cordon := client.CoreV1().Nodes().Patch(ctx, nodeName(0), types.MergePatchType, patch, metav1.PatchOptions{})
	_, elsewhere := client.BatchV1().Jobs("default").Create(ctx, &batchv1.Job{}, metav1.CreateOptions{})
	for what, err := range map[string]error{
		"a cordon":                   cordon,
		"an eviction":                client.CoreV1().Pods(home).EvictV1(ctx, &policyv1.Eviction{ObjectMeta: metav1.ObjectMeta{Name: "web"}}),
		"a pod's deletion":           client.CoreV1().Pods(home).Delete(ctx, "web", metav1.DeleteOptions{}),
		"a Job in another namespace": elsewhere,
	} {
		if !apierrors.IsForbidden(err) {
			t.Errorf("%s gave %v", what, err)
		}
	}
}
