package memory

import (
	"fmt"
	"net/http"
	"slices"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

// ReserveEviction charges a pod's eviction to its budget now, if the budget allows it, so that no other pod can take
// its place.
func (c *Cluster) ReserveEviction(pod functions.Ref) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if stored := c.row(pod); stored != nil && !c.reserved[pod] {
		c.reserved[pod] = c.spendBudget(stored.tree) == nil
	}
}

// spendBudget allows or refuses an eviction by the API server's rules, and in its words,
// since functions pass those on.
func (c *Cluster) spendBudget(tree *objects.Tree) error {
	pod, err := functions.Decode[corev1.Pod](objects.JSON(tree))
	if err != nil {
		return apierrors.NewBadRequest(err.Error())
	}
	if pod.DeletionTimestamp != nil || slices.Contains([]corev1.PodPhase{corev1.PodPending, corev1.PodSucceeded, corev1.PodFailed}, pod.Status.Phase) {
		return nil
	}
	budgets := c.budgetsOver(pod)
	if len(budgets) == 0 {
		return nil
	}
	if len(budgets) > 1 {
		return &apierrors.StatusError{ErrStatus: metav1.Status{
			Status: metav1.StatusFailure, Code: http.StatusInternalServerError,
			Message: "This pod has more than one PodDisruptionBudget, which the eviction subresource does not support.",
		}}
	}

	budget, status := budgets[0], budgets[0].Status
	ready := slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
	})
	policy := budget.Spec.UnhealthyPodEvictionPolicy
	switch {
	case !ready && (policy != nil && *policy == policyv1.AlwaysAllow || status.CurrentHealthy >= status.DesiredHealthy && status.DesiredHealthy > 0):
		return nil
	case status.ObservedGeneration < budget.Generation:
		return refusal(fmt.Sprintf("The disruption budget %s is still being processed by the server.", budget.Name))
	case status.DisruptionsAllowed <= 0:
		return refusal(fmt.Sprintf("The disruption budget %s needs %d healthy pods and has %d currently", budget.Name, status.DesiredHealthy, status.CurrentHealthy))
	}
	ref := functions.PodDisruptionBudgets.Ref(budget.Namespace, budget.Name)
	spent := c.row(ref).tree.DeepCopy()
	objects.Set(spent, int64(status.DisruptionsAllowed-1), "status", "disruptionsAllowed")
	c.store(ref, spent)
	return nil
}

func (c *Cluster) budgetsOver(pod *corev1.Pod) (covering []*policyv1.PodDisruptionBudget) {
	for _, stored := range c.table(functions.PodDisruptionBudgets).rows {
		budget, err := functions.Decode[policyv1.PodDisruptionBudget](stored.json)
		if err != nil || budget.Namespace != pod.Namespace {
			continue
		}
		if selector, err := metav1.LabelSelectorAsSelector(budget.Spec.Selector); err == nil && selector.Matches(labels.Set(pod.Labels)) {
			covering = append(covering, budget)
		}
	}
	return covering
}

func refusal(cause string) error {
	err := apierrors.NewTooManyRequests("Cannot evict pod as it would violate the pod's disruption budget.", 0)
	err.ErrStatus.Details.Causes = []metav1.StatusCause{{Type: policyv1.DisruptionBudgetCause, Message: cause}}
	return err
}
