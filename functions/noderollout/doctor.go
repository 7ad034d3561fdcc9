package noderollout

import (
	"context"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
)

func (s settings) checkRollouts(ctx context.Context, view functions.View) (findings []functions.Finding, _ error) {
	all, err := functions.List[rollout.Stored](ctx, view, functions.Query{Kind: rollout.Kind})
	for _, r := range all {
		state, message := r.State()
		switch {
		case r.Namespace != s.namespace:
			findings = append(findings, functions.Warn("OtherNamespace", "The rollout %s/%s is not served. Create it in the namespace %s", r.Namespace, r.Name, s.namespace))
		case state != "":
			finding := functions.Note(string(state), "The rollout %s is %s at %s: %s", r.Name, state, r.Status.Progress, message)
			finding.Warning = state.Stuck()
			findings = append(findings, finding)
		}
	}
	return findings, err
}
