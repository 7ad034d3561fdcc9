package nodemaintenance

import (
	"context"
	"errors"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
)

func (s settings) checks() []functions.Check {
	return []functions.Check{
		{Name: "NVIDIA's maintenance operator", Run: checkPeer},
		{Name: "its webhook", Run: checkWebhook},
		{Name: "the limits", Run: s.checkLimits},
		{Name: "requests", Run: checkRequests},
		{Name: "the queue and stalls", Run: checkBacklog},
		{Name: "Knative's disruption budgets", Run: s.checkBudgets},
		{Name: "cordons", Run: checkCordons},
		{Name: "finalizers", Run: checkFinalizers},
		{Name: "paused pools", Run: checkPools},
	}
}

func checkPeer(ctx context.Context, view functions.View) (findings []functions.Finding, _ error) {
	found, err := functions.List[pod](ctx, view, functions.Query{Kind: functions.Pods, Labels: peerLabels.String()})
	for _, p := range slices.DeleteFunc(found, (*pod).finished) {
		findings = append(findings, functions.Warn("PeerRunning", "NVIDIA's maintenance operator runs as pod %s, and the two together can pass the limits. "+
			"Scale its Deployment to 0, or pause this function", p))
	}
	return findings, err
}

type webhookConfiguration struct {
	metav1.ObjectMeta `json:"metadata"`
	Webhooks          []webhook `json:"webhooks"`
}

type webhook struct {
	FailurePolicy string `json:"failurePolicy"`
	Rules         []struct {
		APIGroups []string `json:"apiGroups"`
	} `json:"rules"`
}

// gatesRequests reports whether a webhook looks like that of NVIDIA's operator: it fails closed, and covers
// only this API group. A policy engine's webhook covers more.
func (w webhook) gatesRequests() bool {
	return w.FailurePolicy != "Ignore" && len(w.Rules) == 1 && slices.Equal(w.Rules[0].APIGroups, []string{api.Group})
}

func checkWebhook(ctx context.Context, view functions.View) (findings []functions.Finding, _ error) {
	found, err := functions.List[webhookConfiguration](ctx, view, functions.Query{Kind: functions.ValidatingWebhookConfigurations})
	for _, c := range found {
		if slices.ContainsFunc(c.Webhooks, webhook.gatesRequests) {
			findings = append(findings, functions.Warn("PeerWebhook", "The webhook %s refuses every new request while its operator is stopped. "+
				"Remove it: kubectl delete validatingwebhookconfiguration %[1]s", c.Name))
		}
	}
	return findings, err
}

func (s settings) checkLimits(ctx context.Context, view functions.View) ([]functions.Finding, error) {
	l, err := s.listLimits(ctx, view)
	if err != nil {
		return nil, err
	}
	findings := l.unusable
	configs, err := functions.List[api.StoredConfig](ctx, view, functions.Query{Kind: api.Configs})
	for _, config := range configs {
		findings = append(findings, s.checkForeignConfig(config)...)
	}
	return findings, err
}

func checkRequests(ctx context.Context, view functions.View) (findings []functions.Finding, _ error) {
	requests, err := functions.List[api.NodeMaintenance](ctx, view, allRequests)
	for _, r := range requests {
		if _, invalid := r.Rules(); invalid != nil && !r.Ending() {
			findings = append(findings, functions.Warn(api.InvalidSpec, "%s is held: %s", refOf(r), invalidSpec(invalid).Message))
		}
	}
	return findings, err
}

func (s settings) checkBudgets(ctx context.Context, view functions.View) (findings []functions.Finding, _ error) {
	for _, namespace := range s.KnativeNamespaces {
		found, err := functions.List[budget](ctx, view, functions.Query{Kind: functions.PodDisruptionBudgets, Namespace: namespace})
		if err != nil {
			return findings, err
		}
		for _, b := range found {
			if b.Status.ExpectedPods > 0 && b.Status.DesiredHealthy >= b.Status.ExpectedPods {
				findings = append(findings, functions.Warn("KnativeBudget", "The disruption budget %s/%s allows no eviction, so a drain of its pods' nodes would stall. %s",
					b.Namespace, b.Name, knativeBudgetAdvice(b.Namespace, b.Name)))
			}
		}
	}
	return findings, nil
}

func checkCordons(ctx context.Context, view functions.View) (findings []functions.Finding, _ error) {
	cordoned, err := functions.List[node](ctx, view, functions.Query{Kind: functions.Nodes, Labels: api.CordonedFor})
	if err != nil {
		return nil, err
	}
	requests, err := functions.List[api.NodeMaintenance](ctx, view, allRequests)
	if err != nil {
		return nil, err
	}
	for _, n := range cordoned {
		if i := slices.IndexFunc(requests, func(r *api.NodeMaintenance) bool { return ownsLabelledCordon(r, n) }); i >= 0 {
			findings = append(findings, functions.Note("Cordon", "Node %s is cordoned for %s", n.Name, refOf(requests[i])))
		} else {
			findings = append(findings, functions.Warn("OrphanCordon", "Node %s is cordoned for a request that has gone. "+
				"The next sweep lifts that; or run kubectl uncordon %[1]s && kubectl label node %[1]s %s-", n.Name, api.CordonedFor))
		}
	}
	return findings, nil
}

func checkFinalizers(ctx context.Context, view functions.View) (findings []functions.Finding, _ error) {
	requests, err := functions.List[api.NodeMaintenance](ctx, view, allRequests)
	var protected []string
	for _, r := range requests {
		switch {
		case !r.HasFinalizer():
		case r.Ending():
			findings = append(findings, functions.Warn("NotReleased", "%s has no holder, but is not released yet. "+
				"If that lasts, resume the function and sweep, or release it by hand as docs/functions/node-maintenance.md shows", refOf(r)))
		default:
			protected = append(protected, r.Namespace+"/"+r.Name)
		}
	}
	if len(protected) > 0 {
		findings = append(findings, functions.Note("Finalizer", "%s is on the requests %s", api.Finalizer, api.Some(protected)))
	}
	return findings, err
}

func checkPools(ctx context.Context, view functions.View) (findings []functions.Finding, _ error) {
	found, err := functions.List[pool](ctx, view, functions.Query{Kind: pools})
	if errors.Is(err, functions.ErrKindNotServed) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	requests, err := functions.List[api.NodeMaintenance](ctx, view, functions.Query{Kind: api.Requests, Labels: api.PausedPoolLabel})
	if err != nil {
		return nil, err
	}
	for _, p := range found {
		switch i := slices.IndexFunc(requests, func(r *api.NodeMaintenance) bool { return r.HoldsSlot() && r.Labels[api.PausedPoolLabel] == p.Name }); {
		case !p.pausedByUs():
		case i >= 0:
			findings = append(findings, functions.Note("PoolPause", "The MachineConfigPool %s is paused for %s", p.Name, refOf(requests[i])))
		default:
			findings = append(findings, functions.Warn("OrphanPause", "The MachineConfigPool %s is paused for a request that has gone. "+
				`Run kubectl patch machineconfigpool %[1]s --type merge -p '{"metadata":{"annotations":{%q:null}},"spec":{"paused":false}}'`, p.Name, pausedForMaintenance))
		}
	}
	return findings, nil
}
