package cloudflowapp_test

import (
	"context"
	"testing"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/pod/kube"
)

// rewriting is a cluster with an admission webhook that gives every Deployment a priority class.
type rewriting struct{ kube.Client }

func (r rewriting) Write(ctx context.Context, request kube.Request) (functions.Object, error) {
	stored, err := r.Client.Write(ctx, request)
	if err != nil || request.Target.Kind != functions.Deployments {
		return stored, err
	}
	return r.Client.Write(ctx, kube.Request{Verb: functions.VerbPatch, Target: request.Target, Body: []byte(`{"spec": {"template": {"spec": {"priorityClassName": "low"}}}}`)})
}

func TestAMutatingWebhookStartsNoLoop(t *testing.T) {
	b := inMemory(t, application("shop", "akka"), secret("shop", "shop", topicConfig("shop", unmanaged), ""))
	b.client = rewriting{b.client}
	if changes := b.sweep().Changes[functions.Deployments.Ref(namespace, "shop-main")]; len(changes) != 2 {
		t.Errorf("got %d changes to the Deployment, want a create and one patch", len(changes))
	}
	testbed.Must(t, b.hasStatus("shop", "Pending", ""))
}
