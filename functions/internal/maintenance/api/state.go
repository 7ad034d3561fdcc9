package api

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
)

// Group is the API group.
const Group = "maintenance.nvidia.com"

// The kinds of the group.
var (
	Requests = functions.Kind{APIVersion: Group + "/v1alpha1", Name: "NodeMaintenance", Resource: "nodemaintenances", Namespaced: true}
	Configs  = functions.Kind{APIVersion: Group + "/v1alpha1", Name: "MaintenanceOperatorConfig", Resource: "maintenanceoperatorconfigs", Namespaced: true}
)

// The finalizer, annotations and label on a request, which NVIDIA's operator also reads and writes.
const (
	Finalizer        = Group + "/finalizer"
	WasUnschedulable = Group + "/node-initial-state.unschedulable"
	WaitStartTime    = Group + "/wait-pod-completion-start-time"
	ReadyTime        = Group + "/ready-time"
	NeverExpires     = Group + "/garbage-collector.ignore"
	PausedPoolLabel  = Group + "/paused-mcp-name"
)

// Annotations that a requestor may set.
const (
	// AdmitBy, on a request, is the time from which it is no longer admitted.
	AdmitBy = "clusterfn.dev/admit-by"
	// ExpiresAfter, on a request, is how long it may stay Ready, in place of the config's time.
	ExpiresAfter = "clusterfn.dev/expires-after"
	// Recheck, on a request, means nothing. A change to it has node-maintenance look at the Node at once.
	Recheck = "clusterfn.dev/recheck"
	// Exclusive, if "true" on a request, asks others not to join it, since its owner's work would break theirs.
	Exclusive = "clusterfn.dev/exclusive"
	// WorksFor, on a pod, names the request in the pod's namespace whose work it does. That request's drain spares it.
	WorksFor = "clusterfn.dev/works-for"
)

// Our own annotations on a request. All hold JSON.
const (
	// EvictedVolumes records the volumes whose detach the drain waits for.
	EvictedVolumes = "clusterfn.dev/evicted-volumes"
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
	TooLate      = "TooLate"
)

// EvictionRefused is the reason of Blocked while a disruption budget or a webhook holds a drain up.
const EvictionRefused = "EvictionRefused"

// Phase is Pending until the request has been admitted.
func (r *NodeMaintenance) Phase() Phase {
	if reason := r.Condition(ConditionReady).Reason; reason != "" {
		return Phase(reason)
	}
	return Pending
}

// Cordons reports whether the spec asks for a cordon.
func (r *NodeMaintenance) Cordons() bool { return r.Spec.Cordon == nil || *r.Spec.Cordon }

// Holders returns the owner, unless the request is being deleted, followed by the joiners.
func (r *NodeMaintenance) Holders() []string {
	if r.DeletionTimestamp != nil {
		return r.Spec.AdditionalRequestors
	}
	return append([]string{r.Spec.RequestorID}, r.Spec.AdditionalRequestors...)
}

// HasFinalizer reports whether the request has [Finalizer].
func (r *NodeMaintenance) HasFinalizer() bool { return slices.Contains(r.Finalizers, Finalizer) }

// Withdrawn reports whether the release has begun. A requestor that joins afterwards cannot stop it.
func (r *NodeMaintenance) Withdrawn() bool {
	return r.DeletionTimestamp != nil && r.Condition(ConditionHeld).Status == metav1.ConditionFalse
}

// Finalized reports whether the request is being deleted and no longer has [Finalizer], so that only other
// controllers' finalizers keep it.
func (r *NodeMaintenance) Finalized() bool { return r.DeletionTimestamp != nil && !r.HasFinalizer() }

// Ending reports whether the request is due for release, being released, or already finalized.
func (r *NodeMaintenance) Ending() bool {
	return len(r.Holders()) == 0 || r.Withdrawn() || r.Finalized()
}

// HoldsSlot reports whether the request counts against the limits: from admission to the end of its release.
func (r *NodeMaintenance) HoldsSlot() bool { return r.Phase() != Pending && !r.Finalized() }

// Queued reports whether the request waits for a slot.
func (r *NodeMaintenance) Queued() bool {
	return r.Phase() == Pending && r.HasFinalizer() && !r.Ending() && !r.Unfit()
}

// Unfit reports whether the request is Blocked by an invalid spec, a missing Node or its time for admission.
func (r *NodeMaintenance) Unfit() bool {
	reason := r.Condition(ConditionBlocked).Reason
	return reason == NodeNotFound || reason == InvalidSpec || reason == TooLate
}
