package v1alpha1

// Status is what kubectl cloudflow status shows. Even empty fields are written, as that
// command expects.
//
// +kubebuilder:pruning:PreserveUnknownFields
type Status struct {
	// The spec's app_id when this was written.
	// +optional
	AppID string `json:"app_id"`
	// The spec's app_version when this was written.
	// +optional
	AppVersion string `json:"app_version"`
	// Running, Pending, CrashLoopBackOff or Error.
	// +optional
	AppStatus string `json:"app_status"`
	// What is wrong or awaited, and what to do about it.
	// +optional
	AppMessage string `json:"app_message"`
	// Always empty.
	// +optional
	EndpointStatuses []EndpointStatus `json:"endpoint_statuses"`
	// One entry for each of the spec's deployments, in their order.
	// +optional
	StreamletStatuses []StreamletStatus `json:"streamlet_statuses"`
}

// EndpointStatus is an address that early Cloudflow releases reported.
type EndpointStatus struct {
	// The streamlet that serves.
	StreamletName string `json:"streamlet_name,omitempty"`
	// Where it is reached.
	URL string `json:"url,omitempty"`
}

// StreamletStatus is the pods of one streamlet.
type StreamletStatus struct {
	// Which streamlet.
	// +optional
	StreamletName string `json:"streamlet_name"`
	// How many pods it should have: 0 for a runtime that is deployed by other means.
	// +optional
	ExpectedPodCount int `json:"expected_pod_count"`
	// Its pods, by name. A runtime that is deployed by other means has one placeholder.
	// +optional
	PodStatuses []PodStatus `json:"pod_statuses"`
}

// PodStatus sums up one pod.
type PodStatus struct {
	// The pod's name.
	// +optional
	Name string `json:"name"`
	// One word, such as Running, Terminating, or the reason why a container waits.
	// +optional
	Status string `json:"status"`
	// The text True if all its containers are ready, else False.
	// +optional
	Ready string `json:"ready"`
	// How many containers it has.
	Containers *int `json:"nr_of_containers,omitempty"`
	// How many of them are ready.
	// +optional
	ContainersReady int `json:"nr_of_containers_ready"`
	// How often they have restarted, in all.
	// +optional
	Restarts int `json:"restarts"`
}
