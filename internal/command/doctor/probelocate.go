package doctor

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/clusterfn/clusterfn/internal/control/knative"

	corev1 "k8s.io/api/core/v1"

	discoveryv1 "k8s.io/api/discovery/v1"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/marks"
)

// locate says where a probe stopped that did not arrive. It takes the hops in the event's order. Those of
// Knative's default Broker class are skipped in a cluster that does not have them.
func (p *probe) locate(ctx context.Context) {
	eventing := p.sink().namespace
	trigger, err := functions.Get[resource](ctx, p.View(), knative.Triggers.Ref(p.namespace, p.group.Name))
	switch {
	case p.answer != nil && p.answer.code/100 == 4:
		p.stopsAt(fmt.Sprintf("the Broker %s, which answered %d %s", p.broker(), p.answer.code, http.StatusText(p.answer.code)),
			fmt.Sprintf("See kubectl describe -n %s broker %s, and the log of %s/%s", p.namespace, p.broker(), eventing, p.sink().service))
	case p.stopsAtService(ctx, eventing, "imc-dispatcher", "the Broker's channel"):
	case err == nil && (trigger == nil || trigger.Spec.Broker != p.broker()):
		p.stopsAt(fmt.Sprintf("the Broker %s, which has no Trigger %s", p.broker(), p.group.Name), applyAgain)
	case p.stopsAtService(ctx, eventing, "broker-filter", "the Broker's filter"):
	case p.stopsAtService(ctx, "knative-serving", "activator-service", "Knative's activator"):
	case p.stopsAtPod(ctx):
	case p.answer != nil && p.answer.err == nil:
		p.stopsAt(fmt.Sprintf("the Trigger %s or behind it: the Broker took it, but the function did not confirm it", p.group.Name),
			"Check that the Trigger's filters and subscriber are as rendered, that the function's image is as new as this program, and the function's log")
	default:
		p.stopsAt(fmt.Sprintf("the Broker %s, which could not hand it to the function", p.broker()),
			fmt.Sprintf("The log of the Broker's dispatcher in %s names the address that failed. Check also Knative Serving's ingress, any NetworkPolicy, and the function's log", eventing))
	}
}

// stopsAtService reports a Kubernetes Service that exists and has no ready pod.
func (p *probe) stopsAtService(ctx context.Context, namespace, name, role string) bool {
	list, err := functions.List[discoveryv1.EndpointSlice](ctx, p.View(), functions.Query{
		Kind: functions.EndpointSlices, Namespace: namespace, Labels: labels.Set{discoveryv1.LabelServiceName: name}.String(),
	})
	if err != nil || len(list) == 0 {
		return false
	}
	for _, slice := range list {
		if slices.ContainsFunc(slice.Endpoints, func(e discoveryv1.Endpoint) bool { return e.Conditions.Ready == nil || *e.Conditions.Ready }) {
			return false
		}
	}
	p.stopsAt(fmt.Sprintf("%s: the Service %s/%s has no ready pod", role, namespace, name), "See kubectl get deployments,pods -n "+namespace)
	return true
}

// stopsAtPod reports a function that Knative is starting, and that does not become ready.
func (p *probe) stopsAtPod(ctx context.Context) bool {
	pods, _ := p.pods(ctx, marks.FunctionLabel, p.group.Name)
	pods = slices.DeleteFunc(pods, func(pod *corev1.Pod) bool { return pod.DeletionTimestamp != nil })
	if len(pods) == 0 || slices.ContainsFunc(pods, isReady) {
		return false
	}
	pod := pods[0]
	causes := []string{string(pod.Status.Phase)}
	for _, condition := range pod.Status.Conditions {
		if condition.Type == corev1.PodScheduled && condition.Status == corev1.ConditionFalse {
			causes = append(causes, condition.Message)
		}
	}
	for _, container := range pod.Status.ContainerStatuses {
		if waiting := container.State.Waiting; waiting != nil {
			causes = append(causes, container.Name+": "+waiting.Reason)
		}
	}
	p.stopsAt(fmt.Sprintf("the function, whose pod %s is not ready: %s", pod.Name, strings.Join(causes, "; ")),
		fmt.Sprintf("See kubectl describe -n %s pod %s", p.namespace, pod.Name))
	return true
}
