// Package rollout holds NodeRollout, which node-rollout serves and the command line makes.
//
// +groupName=clusterfn.dev
// +versionName=v1alpha1
package rollout

import (
	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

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
// +kubebuilder:printcolumn:name="Cause",type=string,JSONPath=`.status.conditions[?(@.type=='Blocked')].reason`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=='Complete')].message`
type NodeRollout struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   Spec   `json:"spec"`
	Status Status `json:"status,omitempty,omitzero"`
}

// Spec says what to run on which nodes, and when.
// ---
// Unknown fields are kept here and below, and refused by the function. Pruned, a misspelt gate would be no gate.
// +kubebuilder:pruning:PreserveUnknownFields
type Spec struct {
	// NodeSelector picks the nodes, also those that come later. {} picks all.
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
	// +kubebuilder:pruning:PreserveUnknownFields
	// +optional
	DrainSpec *api.DrainSpec `json:"drainSpec,omitempty"`
	// WaitForPodCompletion lets pods finish before the drain, as in a NodeMaintenance.
	// +kubebuilder:pruning:PreserveUnknownFields
	WaitForPodCompletion *api.WaitSpec `json:"waitForPodCompletion,omitempty"`
	// DrainTimeoutSeconds is when a node whose drain is not over is given back, to be tried again last. 0 is never.
	// +kubebuilder:validation:Minimum=0
	DrainTimeoutSeconds int32 `json:"drainTimeoutSeconds,omitempty"`
	// Prepare is a Job that runs before the cordon. Its exit code 77 says that the node needs nothing.
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:validation:Type=object
	// +kubebuilder:pruning:PreserveUnknownFields
	Prepare *batchv1.JobSpec `json:"prepare,omitempty"`
	// Repeat is a time such as 24h, after which each done node is prepared again.
	Repeat string `json:"repeat,omitempty"`
	// Verify is a Job that runs once the node is back and healthy, before the uncordon.
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:validation:Type=object
	// +kubebuilder:pruning:PreserveUnknownFields
	Verify *batchv1.JobSpec `json:"verify,omitempty"`
	// Job is the spec of a Job, of which template and activeDeadlineSeconds are used. It runs once on each drained node.
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:validation:Type=object
	// +kubebuilder:pruning:PreserveUnknownFields
	Job batchv1.JobSpec `json:"job"`
	// Reboot says that the Job reboots its node. The node must come back with a new boot ID.
	Reboot bool `json:"reboot,omitempty"`
	// NodeTimeoutSeconds is how long a node may take to come back and to be healthy, and a Job's pod to start.
	// +kubebuilder:default=900
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=604800
	// +optional
	NodeTimeoutSeconds int32 `json:"nodeTimeoutSeconds,omitempty"`
	// MinReadySeconds is how long a node, its DaemonSets and its workloads must stay healthy. The default is 30, or
	// what CLUSTERFN_MIN_READY_SECONDS says.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=86400
	MinReadySeconds *int32 `json:"minReadySeconds,omitempty"`
	// After names the rollouts that must be Complete before this one starts a node.
	// +kubebuilder:validation:MaxItems=16
	After []string `json:"after,omitempty"`
	// Waves divide the fleet. Each is done, and has soaked, before the next begins. The last takes the rest.
	// +kubebuilder:validation:MaxItems=32
	Waves []Wave `json:"waves,omitempty"`
	// Gates must all be open before each node's drain, and again before its Job.
	// +kubebuilder:validation:MaxItems=16
	Gates []Gate `json:"gates,omitempty"`
	// Windows, if there are any, are the only times at which a drain or a Job starts.
	// +kubebuilder:validation:MaxItems=32
	Windows []Window `json:"windows,omitempty"`
	// MaxFailures is the number of failed nodes at which it starts no more.
	// +kubebuilder:default=1
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=1000
	// +optional
	MaxFailures int32 `json:"maxFailures,omitempty"`
	// Suspend starts no more Jobs, and gives back the nodes that have had none.
	Suspend bool `json:"suspend,omitempty"`
}

// Window is a weekly span of time, as a clock in its time zone shows it.
// +kubebuilder:pruning:PreserveUnknownFields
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

// Wave is a part of the fleet.
// +kubebuilder:pruning:PreserveUnknownFields
type Wave struct {
	// Nodes is how many it has: a number, or a share of the selected nodes such as 10%, rounded up.
	Nodes *intstr.IntOrString `json:"nodes,omitempty"`
	// Concurrency is a number or a share too. The default is the rollout's.
	Concurrency *intstr.IntOrString `json:"concurrency,omitempty"`
	// Soak is a time such as 10m, for which nothing is started once its nodes are done.
	Soak string `json:"soak,omitempty"`
}

// Gate has either an object and what is required of it, or a Prometheus query.
// +kubebuilder:pruning:PreserveUnknownFields
type Gate struct {
	// Object is read with node-rollout's rights, which you must extend to it.
	Object *GateObject `json:"object,omitempty"`
	// Require is a CEL expression about the variable object. The gate is open while it is true.
	Require string `json:"require,omitempty"`
	// Prometheus closes the gate while a query has a result.
	Prometheus *PrometheusGate `json:"prometheus,omitempty"`
}

// GateObject names any object but a Secret.
// +kubebuilder:pruning:PreserveUnknownFields
type GateObject struct {
	// APIVersion is such as apps/v1.
	APIVersion string `json:"apiVersion"`
	// Kind is such as Deployment.
	Kind string `json:"kind"`
	// Resource is the kind's plural. Only an irregular one need be given.
	Resource string `json:"resource,omitempty"`
	// Namespace is left out for a kind that has none.
	Namespace string `json:"namespace,omitempty"`
	// Name is the object's.
	Name string `json:"name"`
}

// PrometheusGate is an instant query.
// +kubebuilder:pruning:PreserveUnknownFields
type PrometheusGate struct {
	// URL is the server's, without /api/v1.
	URL string `json:"url"`
	// BlockOn is PromQL. Any series in its result closes the gate.
	BlockOn string `json:"blockOn"`
}
