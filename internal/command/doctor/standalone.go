package doctor

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/clusterfn/clusterfn/internal/command/manifests"
	"github.com/clusterfn/clusterfn/internal/control/knative"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/command/deployed"
	"github.com/clusterfn/clusterfn/internal/control/marks"
)

// standalone checks the objects of a group, or a function, that runs without Knative.
func (v *checker) standalone(ctx context.Context, name string) {
	v.deployment(ctx, name)
	if policy, err := v.Get(ctx, deployed.NetworkPolicies.Ref(v.namespace, name)); err != nil {
		v.addError("NetworkPolicy", err)
	} else if policy == nil {
		v.add("NetworkPolicy", Noted, "there is none of its name, so any pod may be able to post to it", applyAgain)
	}
	v.knativeLeftovers(ctx, name)
}

func (v *checker) sourceAccountLeftover(ctx context.Context, name string) {
	const check = "no leftover source account"
	if account, err := v.Get(ctx, functions.ServiceAccounts.Ref(v.namespace, name)); err != nil {
		v.addError(check, err)
	} else if account != nil {
		v.add(check, Failed, name+" has rights that nothing needs", fmt.Sprintf("Once the sources are gone, run "+
			"kubectl delete clusterrole,clusterrolebinding,role,rolebinding -A --field-selector metadata.name=%s-%s && kubectl -n %[1]s delete serviceaccount %[2]s",
			v.namespace, name))
	}
}

func (v *checker) deployment(ctx context.Context, name string) {
	check := "Deployment " + name
	d, err := functions.Get[appsv1.Deployment](ctx, v.View(), functions.Deployments.Ref(v.namespace, name))
	cure := fmt.Sprintf("See kubectl describe -n %s deployment,replicaset,pod -l %s=%s, and the pod's log", v.namespace, marks.FunctionLabel, name)
	switch {
	case err != nil:
		v.addError(check, err)
	case d == nil:
		v.add(check, Failed, "missing from the namespace "+v.namespace, applyAgain)
	case *d.Spec.Replicas == 0:
		v.add(check, Failed, "scaled to 0, and nothing wakes a standalone function", "Scale it up. To stop its writes, use clusterfn pause")
	case d.Status.ObservedGeneration < d.Generation || d.Status.UpdatedReplicas < max(d.Status.Replicas, *d.Spec.Replicas):
		v.add(check, Failed, "its rollout has not finished", cure)
	case d.Status.AvailableReplicas < *d.Spec.Replicas:
		v.add(check, Failed, fmt.Sprintf("%d of %d pods are ready", d.Status.AvailableReplicas, *d.Spec.Replicas), cure)
	default:
		v.add(check, OK, "ready", "")
	}
}

// knativeLeftovers finds what ran the function before, since kubectl apply deletes nothing.
func (v *checker) knativeLeftovers(ctx context.Context, name string) {
	defer v.sourceAccountLeftover(ctx, manifests.SourceAccount(name))
	const check = "no leftover of Knative"
	ours := marks.FunctionLabel + "=" + name
	var left []string
	for _, kind := range []functions.Kind{knative.APIServerSources, knative.PingSources, knative.Triggers, knative.Brokers, knative.Services} {
		found, err := functions.Keys(ctx, v.View(), functions.Query{Kind: kind, Namespace: v.namespace, Labels: ours})
		if err != nil && !errors.Is(err, functions.ErrKindNotServed) {
			v.addError(check, err)
			return
		}
		if len(found) > 0 {
			left = append(left, kind.Resource+"."+kind.Group())
		}
	}
	if left != nil {
		v.add(check, Failed, "it still has "+strings.Join(left, ", "),
			fmt.Sprintf("Once the rest is ready, run kubectl -n %s delete %s -l %s", v.namespace, strings.Join(left, ","), ours))
	}
}

// throughWatch needs to send nothing: a standalone function watches the ConfigMap in which the probe is announced.
func (p *probe) throughWatch(ctx context.Context) error {
	switch err := p.follow(ctx, nil); {
	case err != nil:
		return err
	case p.arrival > 0:
		p.add(probeCheck, OK, fmt.Sprintf("the event reached the function in %s, through its own watch", rounded(p.arrival)), "")
	case !p.stopsAtPod(ctx):
		p.stopsAt("the function, which did not confirm it", "Check that it has a pod, and read that pod's log for a watch that is down")
	}
	return nil
}
