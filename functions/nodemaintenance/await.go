package nodemaintenance

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
)

// awaitCompletion implements spec.waitForPodCompletion. While pods are still awaited, the plan has a Wait.
// Afterwards it has none, and unfinished names the pods that were still running at the timeout.
func (j job) awaitCompletion(rules api.Rules, onNode []*pod) (plan functions.Plan, unfinished []string) {
	r := j.request
	spec := r.Spec.WaitForPodCompletion
	if spec == nil {
		return plan, nil
	}
	if !slices.Contains([]api.Phase{api.Scheduled, api.Cordon, api.WaitForPods}, r.Phase()) {
		return plan, r.Status.WaitForCompletion
	}
	// Never wait for Knative's pods or the function's own: the wait itself keeps the function's pod running,
	// so it would not end.
	running := slices.DeleteFunc(slices.Clone(onNode), func(p *pod) bool {
		return p.finished() || j.wave(p) != workloads || !rules.Awaited.Matches(labels.Set(p.Labels))
	})
	if len(running) == 0 {
		return plan, nil
	}

	began, stamp := stamped(r, api.WaitStartTime, "record when the wait for pods began", j.now)
	waiting := reportOn(r, api.WaitForPods, "Waiting for pods to finish: "+api.Some(names(running)))
	waiting.awaited = names(running)
	wait := j.watchPods("pods to finish", onNode)
	if spec.TimeoutSeconds > 0 {
		if wait.Until = began.Add(time.Duration(spec.TimeoutSeconds) * time.Second); !j.now.Before(wait.Until) {
			timedOut := functions.Warn("WaitTimedOut", "These pods did not finish within %d s, and the request goes on: %s", spec.TimeoutSeconds, api.Some(waiting.awaited))
			return functions.Plan{Findings: []functions.Finding{timedOut.Once("timeout")}}, waiting.awaited
		}
	} else if i := slices.IndexFunc(running, func(p *pod) bool { return p.daemonSet() != "" || p.mirrored() }); i >= 0 {
		waiting.stalls = []functions.Finding{functions.Warn("PodNeverFinishes", "The wait has no timeout, and pod %s runs as long as its node does. "+
			"Narrow spec.waitForPodCompletion.podSelector, or set its timeoutSeconds", running[i]).Once("wait")}
	}
	plan = waiting.plan(r, j.now)
	plan.Changes, plan.Wait = append(stamp, plan.Changes...), wait
	return plan, nil
}

func (j job) podsOnNode() functions.Query {
	return where(functions.Pods, "spec.nodeName", j.request.Spec.NodeName)
}

func (j job) watchPods(what string, listed []*pod) *functions.Wait {
	return &functions.Wait{For: what, Watch: []functions.Query{j.podsOnNode()}, Matters: podsChanged(listed)}
}
