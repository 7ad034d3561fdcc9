package api

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
)

// Group is the API group.
const Group = "maintenance.nvidia.com"

// The kinds of the group, and the one that it acts on.
var (
	Nodes    = functions.Kind{APIVersion: "v1", Name: "Node", Resource: "nodes"}
	Requests = functions.Kind{APIVersion: Group + "/v1alpha1", Name: "NodeMaintenance", Resource: "nodemaintenances", Namespaced: true}
	Configs  = functions.Kind{APIVersion: Group + "/v1alpha1", Name: "MaintenanceOperatorConfig", Resource: "maintenanceoperatorconfigs", Namespaced: true}
)

// The marks on a request, which NVIDIA's operator reads and writes too.
const (
	Finalizer        = Group + "/finalizer"
	WasUnschedulable = Group + "/node-initial-state.unschedulable"
	WaitStartTime    = Group + "/wait-pod-completion-start-time"
	ReadyTime        = Group + "/ready-time"
	NeverExpires     = Group + "/garbage-collector.ignore"
	PausedPoolLabel  = Group + "/paused-mcp-name"
)

// Our own annotations on a request. Both hold JSON.
const (
	// Evictions records, by controller, the pods that the drain evicts.
	Evictions = "clusterfn.dev/evictions"
	// DrainedFor is the drainSpec, or null, with which the request became Ready.
	DrainedFor = "clusterfn.dev/drained-for"
)

// The types of a request's conditions.
const (
	ConditionReady   = "Ready"
	ConditionFailed  = "RequestorFailed"
	ConditionHeld    = "Held"
	ConditionBlocked = "Blocked"
	ConditionClaimed = "SlotClaimed"
)

// Phase is the reason of the Ready condition.
type Phase string

// The phases, in order.
const (
	Pending         Phase = "Pending"
	Scheduled       Phase = "Scheduled"
	Cordon          Phase = "Cordon"
	WaitForPods     Phase = "WaitForPodCompletion"
	Draining        Phase = "Draining"
	Ready           Phase = "Ready"
	RequestorFailed Phase = "RequestorFailed"
)

// The reasons of Blocked that keep a pending request out of the queue.
const (
	NodeNotFound = "NodeNotFound"
	InvalidSpec  = "InvalidSpec"
)

// Phase is Pending until the request has been admitted.
func (r *NodeMaintenance) Phase() Phase {
	if reason := r.Condition(ConditionReady).Reason; reason != "" {
		return Phase(reason)
	}
	return Pending
}

// Cordons reports whether the spec asks for a cordon.
func (r *NodeMaintenance) Cordons() bool { return r.Spec.Cordon == nil || *r.Spec.Cordon }

// Holders are the owner, until it deletes the request, and then the joiners.
func (r *NodeMaintenance) Holders() []string {
	if r.DeletionTimestamp != nil {
		return r.Spec.AdditionalRequestors
	}
	return append([]string{r.Spec.RequestorID}, r.Spec.AdditionalRequestors...)
}

// Protected reports whether the request has the finalizer.
func (r *NodeMaintenance) Protected() bool { return slices.Contains(r.Finalizers, Finalizer) }

// Withdrawn reports whether the release has begun. No later joiner undoes that.
func (r *NodeMaintenance) Withdrawn() bool {
	return r.DeletionTimestamp != nil && r.Condition(ConditionHeld).Status == metav1.ConditionFalse
}

// Forgotten reports whether only other parties' finalizers keep the request.
func (r *NodeMaintenance) Forgotten() bool { return r.DeletionTimestamp != nil && !r.Protected() }

// Ending reports whether all that is left of the request is its release.
func (r *NodeMaintenance) Ending() bool {
	return len(r.Holders()) == 0 || r.Withdrawn() || r.Forgotten()
}

// HoldsSlot reports whether the request counts against the limits: from admission to the end of its release.
func (r *NodeMaintenance) HoldsSlot() bool { return r.Phase() != Pending && !r.Forgotten() }

// Queued reports whether the request waits for a slot.
func (r *NodeMaintenance) Queued() bool {
	return r.Phase() == Pending && r.Protected() && !r.Ending() && !r.Unfit()
}

// Unfit reports whether the request is blocked by its own spec or node.
func (r *NodeMaintenance) Unfit() bool {
	reason := r.Condition(ConditionBlocked).Reason
	return reason == NodeNotFound || reason == InvalidSpec
}
