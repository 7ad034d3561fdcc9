package nodemaintenance

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
)

// A refused eviction names its PodDisruptionBudget or its webhook only in the text of the error.
var (
	budgetName  = regexp.MustCompile(`^The disruption budget (\S+) `)
	webhookName = regexp.MustCompile(`(webhook|ValidatingAdmissionPolicy) ["'][^"']+["']`)
)

type budget struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		Selector *metav1.LabelSelector `json:"selector"`
	} `json:"spec"`
	Status struct {
		ExpectedPods       int `json:"expectedPods"`
		DesiredHealthy     int `json:"desiredHealthy"`
		DisruptionsAllowed int `json:"disruptionsAllowed"`
	} `json:"status"`
}

// budgetFinder returns a function that finds the PodDisruptionBudgets which select a pod, listing each
// namespace once. It only improves a message, so it ignores a failed list.
func budgetFinder(ctx context.Context, view functions.View) func(*pod) []*budget {
	listed := map[string][]*budget{}
	return func(p *pod) (covering []*budget) {
		if _, known := listed[p.Namespace]; !known {
			listed[p.Namespace], _ = functions.List[budget](ctx, view, functions.Query{Kind: functions.PodDisruptionBudgets, Namespace: p.Namespace})
		}
		for _, b := range listed[p.Namespace] {
			if selector, err := metav1.LabelSelectorAsSelector(b.Spec.Selector); err == nil && selector.Matches(labels.Set(p.Labels)) {
				covering = append(covering, b)
			}
		}
		return covering
	}
}

func budgetNames(budgets []*budget) (all []string) {
	for _, b := range budgets {
		all = append(all, b.Name)
	}
	return all
}

// explainRefusal turns a refused eviction into a finding. Its identity is the budget or webhook that refused,
// so that there is one Warning however many pods that affects.
func (j job) explainRefusal(p *pod, refusal error, budgetsOver func(*pod) []*budget) functions.Finding {
	cause, _ := apierrors.StatusCause(refusal, "DisruptionBudget")
	if named := budgetName.FindStringSubmatch(cause.Message); named != nil {
		budget := named[1]
		stall := functions.Warn(api.EvictionRefused, "The disruption budget %s allows no eviction of pod %s now. "+
			"The drain goes on when it does: add a healthy replica, or relax the budget", budget, p)
		if j.wave(p) == knativePods {
			stall.Message = fmt.Sprintf("Knative's disruption budget %s allows no eviction of pod %s. %s", budget, p, knativeBudgetAdvice(p.Namespace, budget))
		}
		return stall.Once(p.Namespace + "/" + budget)
	}
	if strings.Contains(refusal.Error(), "more than one PodDisruptionBudget") {
		if covering := budgetNames(budgetsOver(p)); len(covering) > 1 {
			return functions.Warn(api.EvictionRefused, "Pod %s is under the disruption budgets %s, and Kubernetes evicts no pod that has more than one. "+
				"Narrow their selectors, or delete all but one", p, api.Some(covering)).Once(p.Namespace + "/" + api.Some(covering))
		}
	}
	return functions.Warn(api.EvictionRefused, "The eviction of pod %s was refused, and is tried again: %.600s", p, refusal).
		Once("refused by " + webhookName.FindString(refusal.Error()))
}

func knativeBudgetAdvice(namespace, budget string) string {
	return fmt.Sprintf(`With minAvailable 80%%, that takes five replicas. Allow one at a time instead: `+
		`kubectl -n %s patch pdb %s --type merge -p '{"spec":{"minAvailable":null,"maxUnavailable":1}}'`, namespace, budget)
}
