package api

import (
	"cmp"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Condition is one aspect of a request's state.
// ---
// It is metav1.Condition with the time as text. The schema accepts times that Go cannot read,
// and a write of ours must leave a requestor's condition as it is.
type Condition struct {
	// Type names the aspect.
	// +kubebuilder:validation:Pattern=`^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$`
	// +kubebuilder:validation:MaxLength=316
	Type string `json:"type"`
	// Status says whether it holds.
	// +kubebuilder:validation:Enum=True;False;Unknown
	Status metav1.ConditionStatus `json:"status"`
	// ObservedGeneration is the generation that it was set for. It is left out while the request is Ready.
	// +kubebuilder:validation:Minimum=0
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`
	// LastTransitionTime is when the status, or the phase, last changed.
	// +kubebuilder:validation:Format=date-time
	LastTransitionTime string `json:"lastTransitionTime"`
	// Reason is the cause in one word, for programs.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=1024
	// +kubebuilder:validation:Pattern=`^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$`
	Reason string `json:"reason"`
	// Message is the cause for people.
	// +kubebuilder:validation:MaxLength=32768
	Message string `json:"message"`
}

// Since is the LastTransitionTime, or zero if that cannot be read.
func (c Condition) Since() time.Time {
	since, _ := time.Parse(time.RFC3339, c.LastTransitionTime)
	return since
}

// Condition returns the condition of a type, or an empty one.
func (r *NodeMaintenance) Condition(conditionType string) Condition {
	if i := slices.IndexFunc(r.Status.Conditions, func(c Condition) bool { return c.Type == conditionType }); i >= 0 {
		return r.Status.Conditions[i]
	}
	return Condition{}
}

// Is reports whether a condition is True.
func (r *NodeMaintenance) Is(conditionType string) bool {
	return r.Condition(conditionType).Status == metav1.ConditionTrue
}

// Fail sets RequestorFailed. Write it through the status subresource.
func (r *NodeMaintenance) Fail(reason, message string, now time.Time) {
	r.ClearFailure()
	r.Status.Conditions = append(r.Status.Conditions, Condition{
		Type: ConditionFailed, Status: metav1.ConditionTrue, Reason: reason, Message: message, LastTransitionTime: now.UTC().Format(time.RFC3339),
	})
}

// ClearFailure removes RequestorFailed.
func (r *NodeMaintenance) ClearFailure() {
	r.Status.Conditions = slices.DeleteFunc(r.Status.Conditions, func(c Condition) bool { return c.Type == ConditionFailed })
}

// Detail is what blocks the request, or else what it is doing.
func (r *NodeMaintenance) Detail() string {
	return cmp.Or(r.Condition(ConditionBlocked).Message, r.Condition(ConditionReady).Message)
}
