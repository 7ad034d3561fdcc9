package testbed_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	admissionv1 "k8s.io/api/admission/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/dev/sandbox"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

func TestSlowTheClusterSchedulesProtectsAndCollectsPods(t *testing.T) {
	testbed.SkipIfShort(t, "it starts a cluster with controllers")
	ctx := t.Context()
	cluster, err := sandbox.StartLiving(ctx)
	testbed.Must(t, err)
	t.Cleanup(func() { testbed.Must(t, cluster.Stop()) })
	testbed.Must(t, cluster.AddNodes(ctx, "n1"))
	testbed.Must(t, cluster.ApplyYAML(ctx, `
{apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: apps}, spec: {replicas: 2, selector: {matchLabels: {app: web}},
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: main, image: web}]}}}}
---
{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web, namespace: apps}, spec: {minAvailable: 2, selector: {matchLabels: {app: web}}}}`))
	testbed.Eventually(t, func() error {
		budget, err := testbed.Typed(cluster).PolicyV1().PodDisruptionBudgets("apps").Get(ctx, "web", metav1.GetOptions{})
		if err == nil && budget.Status.CurrentHealthy != 2 {
			err = fmt.Errorf("the budget counts %d healthy pods", budget.Status.CurrentHealthy)
		}
		return err
	})

	pods := testbed.Typed(cluster).CoreV1().Pods("apps")
	running, err := pods.List(ctx, metav1.ListOptions{})
	testbed.Must(t, err)
	eviction := &policyv1.Eviction{ObjectMeta: metav1.ObjectMeta{Namespace: "apps", Name: running.Items[0].Name}}
	if err := pods.EvictV1(ctx, eviction); !kube.EvictionRefused(err) || kube.Denied(err) {
		t.Errorf("under a budget, an eviction gave %v", err)
	}
	testbed.Webhook(t, cluster, testbed.Hook{
		Name: "evictions.example.com", Kind: functions.Pods, Subresource: "eviction",
		Review: func(*admissionv1.AdmissionRequest) *admissionv1.AdmissionResponse {
			return testbed.Deny(http.StatusInternalServerError, "not now")
		},
	})
	if err := pods.EvictV1(ctx, eviction); !kube.Denied(err) || !strings.Contains(err.Error(), "not now") {
		t.Errorf("behind a webhook, an eviction gave %v", err)
	}

	testbed.Must(t, testbed.Typed(cluster).AppsV1().Deployments("apps").Delete(ctx, "web", metav1.DeleteOptions{}))
	testbed.Eventually(t, func() error {
		left, err := pods.List(ctx, metav1.ListOptions{})
		if err == nil && len(left.Items) > 0 {
			err = fmt.Errorf("%d pods outlive their Deployment", len(left.Items))
		}
		return err
	})
}
