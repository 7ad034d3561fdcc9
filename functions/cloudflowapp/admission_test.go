package cloudflowapp_test

import (
	"fmt"
	"sync/atomic"
	"testing"

	admissionv1 "k8s.io/api/admission/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/cloudflowapp"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

// The webhook adds a field, rewrites one that the function states, and stamps every write anew.
func TestAMutatingWebhookStartsNoLoop(t *testing.T) {
	l := startLive(t, cloudflowapp.Function())
	var writes atomic.Int32
	testbed.Webhook(t, l.Cluster, testbed.Hook{Name: "mirror.example.com", Mutating: true, Kind: functions.Deployments,
		Review: func(request *admissionv1.AdmissionRequest) *admissionv1.AdmissionResponse {
			if request.Operation == admissionv1.Delete {
				return nil
			}
			return &admissionv1.AdmissionResponse{Allowed: true, PatchType: new(admissionv1.PatchTypeJSONPatch), Patch: fmt.Appendf(nil, `[
				{"op": "add", "path": "/spec/template/spec/subdomain", "value": "mesh"},
				{"op": "add", "path": "/spec/template/spec/containers/0/image", "value": "mirror.example.com/shop:1"},
				{"op": "add", "path": "/metadata/labels/stamp", "value": "%d"}]`, writes.Add(1))}
		}})
	url, _ := l.Serve(t)
	l.Feed(t, url)

	l.apply(application("shop", "akka"), secret("shop", "shop", topicConfig("shop", unmanaged), ""))
	l.awaitDeployment("to be made", func(*appsv1.Deployment) bool { return true })
	l.apply(podOf(l.bed, "shop-main", "first"))
	l.awaitStatus("shop", "Running", "")
	if l.expectIdle(); writes.Load() != 1 {
		t.Errorf("the Deployment got %d writes, want only its create", writes.Load())
	}

	l.edit(functions.Deployments, "shop-main", `{"spec": {"replicas": 7}}`)
	l.awaitDeployment("to be repaired", func(d *appsv1.Deployment) bool { return *d.Spec.Replicas == 1 })
	l.expectIdle()
	if pod := get[appsv1.Deployment](l.bed, functions.Deployments, "shop-main").Spec.Template.Spec; pod.Subdomain != "mesh" {
		t.Errorf("the webhook's field is gone: %+v", pod)
	}
	for _, event := range list[corev1.Event](l.bed, functions.Events) {
		if event.Source.Component == l.Function.Name && event.Type == corev1.EventTypeWarning {
			t.Errorf("got the Warning %s: %s", event.Reason, event.Message)
		}
	}
}
