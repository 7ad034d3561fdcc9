package functions

// The kinds that Kubernetes itself serves, at their stable versions. Each is named by its plural.
// The deprecated Endpoints and ComponentStatuses are left out.
var (
	ConfigMaps             = Kind{"v1", "ConfigMap", "configmaps", namespaced}
	Events                 = Kind{"v1", "Event", "events", namespaced}
	LimitRanges            = Kind{"v1", "LimitRange", "limitranges", namespaced}
	Namespaces             = Kind{"v1", "Namespace", "namespaces", clusterScoped}
	Nodes                  = Kind{"v1", "Node", "nodes", clusterScoped}
	PersistentVolumes      = Kind{"v1", "PersistentVolume", "persistentvolumes", clusterScoped}
	PersistentVolumeClaims = Kind{"v1", "PersistentVolumeClaim", "persistentvolumeclaims", namespaced}
	Pods                   = Kind{"v1", "Pod", "pods", namespaced}
	PodTemplates           = Kind{"v1", "PodTemplate", "podtemplates", namespaced}
	ReplicationControllers = Kind{"v1", "ReplicationController", "replicationcontrollers", namespaced}
	ResourceQuotas         = Kind{"v1", "ResourceQuota", "resourcequotas", namespaced}
	Secrets                = Kind{"v1", "Secret", "secrets", namespaced}
	Services               = Kind{"v1", "Service", "services", namespaced}
	ServiceAccounts        = Kind{"v1", "ServiceAccount", "serviceaccounts", namespaced}

	MutatingWebhookConfigurations     = Kind{"admissionregistration.k8s.io/v1", "MutatingWebhookConfiguration", "mutatingwebhookconfigurations", clusterScoped}
	ValidatingAdmissionPolicies       = Kind{"admissionregistration.k8s.io/v1", "ValidatingAdmissionPolicy", "validatingadmissionpolicies", clusterScoped}
	ValidatingAdmissionPolicyBindings = Kind{"admissionregistration.k8s.io/v1", "ValidatingAdmissionPolicyBinding", "validatingadmissionpolicybindings", clusterScoped}
	ValidatingWebhookConfigurations   = Kind{"admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", "validatingwebhookconfigurations", clusterScoped}

	CustomResourceDefinitions = Kind{"apiextensions.k8s.io/v1", "CustomResourceDefinition", "customresourcedefinitions", clusterScoped}

	APIServices = Kind{"apiregistration.k8s.io/v1", "APIService", "apiservices", clusterScoped}

	ControllerRevisions = Kind{"apps/v1", "ControllerRevision", "controllerrevisions", namespaced}
	DaemonSets          = Kind{"apps/v1", "DaemonSet", "daemonsets", namespaced}
	Deployments         = Kind{"apps/v1", "Deployment", "deployments", namespaced}
	ReplicaSets         = Kind{"apps/v1", "ReplicaSet", "replicasets", namespaced}
	StatefulSets        = Kind{"apps/v1", "StatefulSet", "statefulsets", namespaced}

	HorizontalPodAutoscalers = Kind{"autoscaling/v2", "HorizontalPodAutoscaler", "horizontalpodautoscalers", namespaced}

	CronJobs = Kind{"batch/v1", "CronJob", "cronjobs", namespaced}
	Jobs     = Kind{"batch/v1", "Job", "jobs", namespaced}

	CertificateSigningRequests = Kind{"certificates.k8s.io/v1", "CertificateSigningRequest", "certificatesigningrequests", clusterScoped}

	Leases = Kind{"coordination.k8s.io/v1", "Lease", "leases", namespaced}

	EndpointSlices = Kind{"discovery.k8s.io/v1", "EndpointSlice", "endpointslices", namespaced}

	FlowSchemas                 = Kind{"flowcontrol.apiserver.k8s.io/v1", "FlowSchema", "flowschemas", clusterScoped}
	PriorityLevelConfigurations = Kind{"flowcontrol.apiserver.k8s.io/v1", "PriorityLevelConfiguration", "prioritylevelconfigurations", clusterScoped}

	IPAddresses     = Kind{"networking.k8s.io/v1", "IPAddress", "ipaddresses", clusterScoped}
	Ingresses       = Kind{"networking.k8s.io/v1", "Ingress", "ingresses", namespaced}
	IngressClasses  = Kind{"networking.k8s.io/v1", "IngressClass", "ingressclasses", clusterScoped}
	NetworkPolicies = Kind{"networking.k8s.io/v1", "NetworkPolicy", "networkpolicies", namespaced}
	ServiceCIDRs    = Kind{"networking.k8s.io/v1", "ServiceCIDR", "servicecidrs", clusterScoped}

	RuntimeClasses = Kind{"node.k8s.io/v1", "RuntimeClass", "runtimeclasses", clusterScoped}

	PodDisruptionBudgets = Kind{"policy/v1", "PodDisruptionBudget", "poddisruptionbudgets", namespaced}

	ClusterRoles        = Kind{"rbac.authorization.k8s.io/v1", "ClusterRole", "clusterroles", clusterScoped}
	ClusterRoleBindings = Kind{"rbac.authorization.k8s.io/v1", "ClusterRoleBinding", "clusterrolebindings", clusterScoped}
	Roles               = Kind{"rbac.authorization.k8s.io/v1", "Role", "roles", namespaced}
	RoleBindings        = Kind{"rbac.authorization.k8s.io/v1", "RoleBinding", "rolebindings", namespaced}

	DeviceClasses          = Kind{"resource.k8s.io/v1", "DeviceClass", "deviceclasses", clusterScoped}
	ResourceClaims         = Kind{"resource.k8s.io/v1", "ResourceClaim", "resourceclaims", namespaced}
	ResourceClaimTemplates = Kind{"resource.k8s.io/v1", "ResourceClaimTemplate", "resourceclaimtemplates", namespaced}
	ResourceSlices         = Kind{"resource.k8s.io/v1", "ResourceSlice", "resourceslices", clusterScoped}

	PriorityClasses = Kind{"scheduling.k8s.io/v1", "PriorityClass", "priorityclasses", clusterScoped}

	CSIDrivers              = Kind{"storage.k8s.io/v1", "CSIDriver", "csidrivers", clusterScoped}
	CSINodes                = Kind{"storage.k8s.io/v1", "CSINode", "csinodes", clusterScoped}
	CSIStorageCapacities    = Kind{"storage.k8s.io/v1", "CSIStorageCapacity", "csistoragecapacities", namespaced}
	StorageClasses          = Kind{"storage.k8s.io/v1", "StorageClass", "storageclasses", clusterScoped}
	VolumeAttachments       = Kind{"storage.k8s.io/v1", "VolumeAttachment", "volumeattachments", clusterScoped}
	VolumeAttributesClasses = Kind{"storage.k8s.io/v1", "VolumeAttributesClass", "volumeattributesclasses", clusterScoped}
)

const namespaced, clusterScoped = true, false
