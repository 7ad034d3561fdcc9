// Package api holds the types of maintenance.nvidia.com/v1alpha1, and reads a request's state.
//
// +groupName=maintenance.nvidia.com
// +versionName=v1alpha1
package api

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// NodeMaintenance asks for one node to be taken out of service until the request is deleted.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:selectablefield:JSONPath=`.spec.nodeName`
// +kubebuilder:selectablefield:JSONPath=`.spec.requestorID`
// +kubebuilder:printcolumn:name="Node",type=string,JSONPath=`.spec.nodeName`
// +kubebuilder:printcolumn:name="Requestor",type=string,JSONPath=`.spec.requestorID`
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=='Ready')].status`
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.conditions[?(@.type=='Ready')].reason`
// +kubebuilder:printcolumn:name="Failed",type=string,JSONPath=`.status.conditions[?(@.type=='RequestorFailed')].status`
// +kubebuilder:printcolumn:name="Blocked",type=string,JSONPath=`.status.conditions[?(@.type=='Blocked')].reason`
// +kubebuilder:printcolumn:name="Holders",type=string,priority=1,JSONPath=`.status.conditions[?(@.type=='Held')].message`
// +kubebuilder:printcolumn:name="Joiners",type=string,priority=1,JSONPath=`.spec.additionalRequestors`
// +kubebuilder:printcolumn:name="Message",type=string,priority=1,JSONPath=`.status.conditions[?(@.type=='Ready')].message`
// +kubebuilder:printcolumn:name="Held",type=string,priority=1,JSONPath=`.status.conditions[?(@.type=='Held')].status`
// +kubebuilder:printcolumn:name="Claimed",type=string,priority=1,JSONPath=`.status.conditions[?(@.type=='SlotClaimed')].status`
// +kubebuilder:printcolumn:name="Created",type=string,priority=1,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Deleted",type=string,priority=1,JSONPath=`.metadata.deletionTimestamp`
// +kubebuilder:printcolumn:name="Finalizers",type=string,priority=1,JSONPath=`.metadata.finalizers`
// +kubebuilder:printcolumn:name="Namespace",type=string,priority=1,JSONPath=`.metadata.namespace`
// +kubebuilder:printcolumn:name="Version",type=string,priority=1,JSONPath=`.metadata.resourceVersion`
type NodeMaintenance struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   Spec   `json:"spec,omitempty"`
	Status Status `json:"status,omitempty,omitzero"`

	// rangeErr reports a value that the schema accepts but its Go field cannot represent.
	rangeErr error `json:"-"`
	abridged bool  `json:"-"`
}

// Spec says who wants which node, and how empty it must be.
type Spec struct {
	// RequestorID names the owner, who ends the request by deleting it.
	// +kubebuilder:validation:MinLength=2
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^([a-z0-9A-Z]([-a-z0-9A-Z]*[a-z0-9A-Z])?(\.[a-z0-9A-Z]([-a-z0-9A-Z]*[a-z0-9A-Z])?)*)$`
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="cannot be changed; make a new request"
	RequestorID string `json:"requestorID"`
	// AdditionalRequestors have joined the request. It outlasts its deletion until all have left.
	// +listType=set
	AdditionalRequestors []string `json:"additionalRequestors,omitempty"`
	// NodeName is the node to work on.
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="cannot be changed; make a new request"
	NodeName string `json:"nodeName"`
	// Cordon keeps new pods off the node.
	// +kubebuilder:default=true
	Cordon *bool `json:"cordon,omitempty"`
	// WaitForPodCompletion lets pods finish before the drain.
	WaitForPodCompletion *WaitSpec `json:"waitForPodCompletion,omitempty"`
	// DrainSpec evicts pods. Without it, none is evicted.
	DrainSpec *DrainSpec `json:"drainSpec,omitempty"`
}

// WaitSpec picks the pods that may finish first.
type WaitSpec struct {
	// PodSelector is a label selector. Empty picks every pod on the node.
	// +kubebuilder:example="app=my-workloads"
	PodSelector string `json:"podSelector,omitempty"`
	// TimeoutSeconds ends the wait, and the drain begins. 0 never does.
	// +kubebuilder:default=0
	// +kubebuilder:validation:Minimum=0
	TimeoutSeconds int32 `json:"timeoutSeconds,omitempty"`
}

// DrainSpec picks the pods to evict.
type DrainSpec struct {
	// Force also evicts pods that no controller would replace. It overrides no disruption budget.
	// +kubebuilder:default=false
	Force bool `json:"force,omitempty"`
	// DeleteEmptyDir also evicts pods with emptyDir volumes, whose data is lost.
	// +kubebuilder:default=false
	DeleteEmptyDir bool `json:"deleteEmptyDir,omitempty"`
	// PodSelector is a label selector. Empty picks every pod on the node.
	PodSelector string `json:"podSelector,omitempty"`
	// TimeoutSeconds is when an unfinished drain is reported as blocked. It goes on all the same. 0 is never.
	// +kubebuilder:default=300
	// +kubebuilder:validation:Minimum=0
	TimeoutSeconds *int32 `json:"timeoutSeconds,omitempty"`
	// PodEvictionFilters, if there are any, confine the drain to the pods that match one.
	PodEvictionFilters []EvictionFilter `json:"podEvictionFilters,omitempty"`
}

// EvictionFilter picks pods by what they consume.
type EvictionFilter struct {
	// ByResourceNameRegex is an unanchored Go regular expression for a resource that a container requests.
	ByResourceNameRegex *string `json:"byResourceNameRegex,omitempty"`
}

// Status is how far a request has come.
type Status struct {
	// Conditions are Ready, whose reason is the phase, Held, Blocked, SlotClaimed, and the requestors' own RequestorFailed.
	// +listType=map
	// +listMapKey=type
	Conditions []Condition `json:"conditions,omitempty"`
	// WaitForCompletion lists, as namespace/name, the pods that have yet to finish.
	WaitForCompletion []string `json:"waitForCompletion,omitempty"`
	// Drain counts the evictions.
	Drain *DrainStatus `json:"drain,omitempty"`
}

// DrainStatus counts the pods of a drain.
type DrainStatus struct {
	// TotalPods were on the node.
	// +kubebuilder:validation:Minimum=0
	TotalPods int32 `json:"totalPods"`
	// EvictionPods of them had to go.
	// +kubebuilder:validation:Minimum=0
	EvictionPods int32 `json:"evictionPods"`
	// DrainProgress is the percentage of those that have gone.
	// +kubebuilder:validation:Minimum=0
	DrainProgress int32 `json:"drainProgress"`
	// WaitForEviction lists the rest, as namespace/name.
	WaitForEviction []string `json:"waitForEviction,omitempty"`
}

// MaintenanceOperatorConfig limits maintenance in the whole cluster. Only the one named default,
// in the configured namespace, counts.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
type MaintenanceOperatorConfig struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   ConfigSpec   `json:"spec,omitempty"`
	Status ConfigStatus `json:"status,omitempty"`
}

// ConfigSpec holds the limits.
type ConfigSpec struct {
	// MaxParallelOperations is how many nodes may be in maintenance: a number, or a percentage
	// of all nodes, rounded up. 0 admits nothing.
	// +kubebuilder:default=1
	MaxParallelOperations *intstr.IntOrString `json:"maxParallelOperations,omitempty"`
	// MaxUnavailable is how many nodes may be in maintenance, cordoned or not ready: a number, or
	// a percentage of all nodes, rounded down. 0 admits nothing. Unset or negative is no limit.
	MaxUnavailable *intstr.IntOrString `json:"maxUnavailable,omitempty"`
	// MaxNodeMaintenanceTimeSeconds after it became Ready, the next sweep deletes a request.
	// +kubebuilder:default=3600
	// +kubebuilder:validation:Minimum=0
	MaxNodeMaintenanceTimeSeconds *int32 `json:"maxNodeMaintenanceTimeSeconds,omitempty"`
	// LogLevel is accepted and ignored. CLUSTERFN_LOG_LEVEL sets the function's.
	// +kubebuilder:default=info
	// +kubebuilder:validation:Enum=debug;info;error
	LogLevel string `json:"logLevel,omitempty"`
}

// ConfigStatus is empty.
type ConfigStatus struct{}
