// Package rollout holds NodeRollout, which node-rollout serves and the command line makes.
//
// +groupName=clusterfn.dev
// +versionName=v1alpha1
package rollout

import (
	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
)

// Kind is NodeRollout.
var Kind = functions.Kind{APIVersion: "clusterfn.dev/v1alpha1", Name: "NodeRollout", Resource: "noderollouts", Namespaced: true}

// NodeRollout drains each selected node, runs a Job on it, and gives it back. Only those in node-rollout's own
// namespace are served.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:validation:XValidation:rule="self.metadata.name.size() <= 55",message="the name becomes part of a label's key, so it may have at most 55 characters"
// +kubebuilder:printcolumn:name="Version",type=string,JSONPath=`.spec.version`
// +kubebuilder:printcolumn:name="Progress",type=string,JSONPath=`.status.progress`
// +kubebuilder:printcolumn:name="State",type=string,JSONPath=`.status.conditions[?(@.type=='Complete')].reason`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,priority=1,JSONPath=`.status.conditions[?(@.type=='Complete')].message`
type NodeRollout struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   Spec   `json:"spec"`
	Status Status `json:"status,omitempty,omitzero"`
}

// Spec says what to run on which nodes, and when.
type Spec struct {
	// NodeSelector picks the nodes, also those that come later. {} picks all.
	// ---
	// Unknown fields are kept, and refused by the function: pruned, a selector written like a pod's would pick every node.
	// +kubebuilder:pruning:PreserveUnknownFields
	NodeSelector *metav1.LabelSelector `json:"nodeSelector"`
	// Version names what the Job brings about. A node is done once it is marked with it, so a new version rolls again.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	Version string `json:"version"`
	// Concurrency is how many nodes it works on at once, within the limits of node-maintenance.
	// +kubebuilder:default=1
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=1000
	// +optional
	Concurrency int32 `json:"concurrency,omitempty"`
	// DrainSpec picks the pods to evict, as in a NodeMaintenance. The default is all.
	// +kubebuilder:default={}
	// +optional
	DrainSpec *api.DrainSpec `json:"drainSpec,omitempty"`
	// Job is the spec of a Job, of which template and activeDeadlineSeconds are used. It runs once on each drained node.
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:validation:Type=object
	// +kubebuilder:pruning:PreserveUnknownFields
	Job batchv1.JobSpec `json:"job"`
	// Reboot says that the Job reboots its node. The node must come back with a new boot ID, however the Job ends.
	Reboot bool `json:"reboot,omitempty"`
	// NodeTimeoutSeconds is how long a node may take to come back, and a Job's pod to start.
	// +kubebuilder:default=900
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=604800
	// +optional
	NodeTimeoutSeconds int32 `json:"nodeTimeoutSeconds,omitempty"`
	// Windows, if there are any, are the only times at which a drain starts. Work that has begun is finished.
	// +kubebuilder:validation:MaxItems=32
	Windows []Window `json:"windows,omitempty"`
	// MaxFailures is the number of failed nodes at which it starts no more.
	// +kubebuilder:default=1
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=1000
	// +optional
	MaxFailures int32 `json:"maxFailures,omitempty"`
	// Suspend starts no more nodes.
	Suspend bool `json:"suspend,omitempty"`
}

// Window is a weekly span of time, as a clock in its time zone shows it.
type Window struct {
	// Days on which it opens, such as Sat or Saturday. None means every day.
	// +kubebuilder:validation:MaxItems=7
	Days []string `json:"days,omitempty"`
	// Start is a time such as "22:00".
	Start string `json:"start"`
	// End is a time such as "04:00". If it is not after the start, it is on the next day.
	End string `json:"end"`
	// TimeZone is a name such as Europe/Berlin. The default is UTC.
	TimeZone string `json:"timeZone,omitempty"`
}

// Status is how far a rollout has come.
type Status struct {
	// ObservedGeneration is the generation that the status is for.
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`
	// Conditions has Complete, whose reason is the rollout's state.
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`
	// Progress is the nodes that are done or skipped, out of all.
	Progress string `json:"progress,omitempty"`
	// Zones count the selected nodes, in the order in which they go.
	Zones []Zone `json:"zones,omitempty"`
	// Nodes are those that it works on, or that have failed.
	Nodes []NodeStatus `json:"nodes,omitempty"`
}

// Zone counts the selected nodes of one zone.
type Zone struct {
	// Name is empty for the nodes that have no zone.
	Name string `json:"name,omitempty"`
	// Nodes is how many there are.
	Nodes int `json:"nodes"`
	// Done of them are at the version.
	Done int `json:"done"`
	// Skipped of them were given up after a failure.
	Skipped int `json:"skipped,omitempty"`
}

// NodeStatus is the work on one node.
type NodeStatus struct {
	// Name is the node's.
	Name string `json:"name"`
	// Zone is the node's.
	Zone string `json:"zone,omitempty"`
	// Phase is Queued, Draining, Starting, Running, Returning, Failed or Releasing.
	Phase Phase `json:"phase"`
	// Since is when the phase began.
	Since metav1.Time `json:"since"`
	// Reason is the cause of a failure in one word.
	Reason string `json:"reason,omitempty"`
	// Message says what the node waits for, or why it has failed and what to do.
	Message string `json:"message,omitempty"`
	// Version is the one that the node is being brought to.
	Version string `json:"version"`
	// Retries counts the node's earlier Jobs under its request.
	Retries int `json:"retries,omitempty"`
	// Job names the node's Job, from just before that is started.
	Job string `json:"job,omitempty"`
	// JobUID is that Job's.
	JobUID types.UID `json:"jobUID,omitempty"`
	// BootID is the node's before the Job, if that is to reboot it.
	BootID string `json:"bootID,omitempty"`
}

// Phase is how far a node has come.
type Phase string

// The phases of a node.
const (
	Queued    Phase = "Queued"
	Draining  Phase = "Draining"
	Starting  Phase = "Starting"
	Running   Phase = "Running"
	Returning Phase = "Returning"
	Failed    Phase = "Failed"
	Releasing Phase = "Releasing"
)

// ConditionComplete is True while every selected node is done or skipped.
const ConditionComplete = "Complete"

// State is the reason of the condition Complete.
type State string

// The states of a rollout.
const (
	Rolling          State = "Rolling"
	WaitingForWindow State = "WaitingForWindow"
	WaitingForNodes  State = "WaitingForNodes"
	Suspended        State = "Suspended"
	Halted           State = "Halted"
	InvalidSpec      State = "InvalidSpec"
	Deleting         State = "Deleting"
	Complete         State = "Complete"
)

// Totals adds the zones up.
func (s Status) Totals() (sum Zone) {
	for _, zone := range s.Zones {
		sum.Nodes, sum.Done, sum.Skipped = sum.Nodes+zone.Nodes, sum.Done+zone.Done, sum.Skipped+zone.Skipped
	}
	return sum
}

// Finished counts the nodes that are done or skipped.
func (z Zone) Finished() int { return z.Done + z.Skipped }
