// Package v1alpha1 is the CloudflowApplication API, as kubectl cloudflow writes and reads it.
//
// +groupName=cloudflow.lightbend.com
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// CloudflowApplication is a set of streamlets that Kafka topics connect.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=cloudflowapp
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name=Version,type=string,JSONPath=.spec.app_version
// +kubebuilder:printcolumn:name=Status,type=string,JSONPath=.status.app_status
// +kubebuilder:printcolumn:name=Message,type=string,JSONPath=.status.app_message,priority=1
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=.metadata.creationTimestamp
type CloudflowApplication struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// What should run.
	// +optional
	Spec Spec `json:"spec"`
	// What was last seen running.
	Status *Status `json:"status,omitempty"`
}

// Spec is what the Cloudflow build made of a blueprint.
//
// +kubebuilder:pruning:PreserveUnknownFields
type Spec struct {
	// Identifies the application in its namespace. The resource should have the same name.
	AppID string `json:"app_id"`
	// Which build of the application this is. It becomes a label on every child.
	AppVersion string `json:"app_version,omitempty"`
	// Which revision of this format the build wrote.
	Version string `json:"version,omitempty"`
	// Which Cloudflow release the application was built with.
	LibraryVersion string `json:"library_version,omitempty"`
	// Java agents in the images, by name. An entry for prometheus gives the pods the metrics port as a variable.
	AgentPaths map[string]string `json:"agent_paths,omitempty"`
	// An account for the pods to run as. With one, no Role or RoleBinding is made.
	ServiceAccount string `json:"service_account,omitempty"`
	// How to run each streamlet.
	// +kubebuilder:default={}
	// +required
	Deployments []Deployment `json:"deployments"`
	// What each streamlet's code declares.
	Streamlets []Streamlet `json:"streamlets"`
}

// Deployment is how to run one streamlet.
type Deployment struct {
	// The application's id, a dot, and the streamlet's name. The Kubernetes Deployment is named after it.
	Name string `json:"name"`
	// Only akka gets a workload. Other runtimes get their topics, and are deployed by other means.
	Runtime string `json:"runtime"`
	// The container image.
	Image string `json:"image"`
	// The JVM class that implements the streamlet.
	ClassName string `json:"class_name"`
	// Picks the entry of streamlets that describes this one.
	StreamletName string `json:"streamlet_name,omitempty"`
	// The Secret, beside this resource, that configures the streamlet and its pods.
	SecretName string `json:"secret_name,omitempty"`
	// How many pods to run: one unless given.
	Replicas *int `json:"replicas,omitempty"`
	// Settings from the build, in any shape.
	// +kubebuilder:pruning:PreserveUnknownFields
	Config *runtime.RawExtension `json:"config,omitempty"`
	// Asks for a Service in front of the streamlet.
	Endpoint *Endpoint `json:"endpoint,omitempty"`
	// The topic behind each inlet and outlet, by the port's name.
	PortMappings map[string]PortMapping `json:"port_mappings,omitempty"`
	// A copy of the descriptor's mounts. The pods get the descriptor's.
	// +nullable
	VolumeMounts []VolumeMount `json:"volume_mounts,omitempty"`
}

// Endpoint is a port on which a streamlet serves.
type Endpoint struct {
	// The id of the application that serves.
	AppID string `json:"app_id,omitempty"`
	// The streamlet whose pods the Service selects.
	Streamlet string `json:"streamlet,omitempty"`
	// The port of both the container and the Service. Without it the Service has 3000.
	ContainerPort *int `json:"container_port,omitempty"`
}

// PortMapping ties an inlet or an outlet to a topic.
type PortMapping struct {
	// The blueprint's name for the topic, and its name in Kafka unless topic.name is set.
	ID string `json:"id"`
	// The blueprint's settings for the topic, such as managed, partitions and topic.name.
	// +kubebuilder:pruning:PreserveUnknownFields
	Config runtime.RawExtension `json:"config"`
	// Which named Kafka cluster has the topic, if not the one called default.
	Cluster string `json:"cluster,omitempty"`
}

// VolumeMount is storage that a streamlet's code asks for.
type VolumeMount struct {
	// Names the volume in the pod.
	Name string `json:"name"`
	// Where the container sees it.
	Path string `json:"path"`
	// ReadOnlyMany mounts it read-only, and ReadWriteMany writable. Any other value holds the streamlet.
	AccessMode string `json:"access_mode"`
	// The PersistentVolumeClaim to mount. The streamlet is held without one.
	PVCName string `json:"pvc_name,omitempty"`
}
