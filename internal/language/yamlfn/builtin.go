package yamlfn

import "github.com/clusterfn/clusterfn/functions"

// builtIn are the kinds whose plural and scope a file need not state.
var builtIn = []functions.Kind{
	functions.ConfigMaps, functions.Events, functions.LimitRanges, functions.Namespaces, functions.Nodes,
	functions.PersistentVolumes, functions.PersistentVolumeClaims, functions.Pods, functions.PodTemplates,
	functions.ReplicationControllers, functions.ResourceQuotas, functions.Secrets, functions.Services,
	functions.ServiceAccounts, functions.MutatingWebhookConfigurations, functions.ValidatingAdmissionPolicies,
	functions.ValidatingAdmissionPolicyBindings, functions.ValidatingWebhookConfigurations,
	functions.CustomResourceDefinitions, functions.APIServices, functions.ControllerRevisions, functions.DaemonSets,
	functions.Deployments, functions.ReplicaSets, functions.StatefulSets, functions.HorizontalPodAutoscalers,
	functions.CronJobs, functions.Jobs, functions.CertificateSigningRequests, functions.Leases, functions.EndpointSlices,
	functions.FlowSchemas, functions.PriorityLevelConfigurations, functions.IPAddresses, functions.Ingresses,
	functions.IngressClasses, functions.NetworkPolicies, functions.ServiceCIDRs, functions.RuntimeClasses,
	functions.PodDisruptionBudgets, functions.ClusterRoles, functions.ClusterRoleBindings, functions.Roles,
	functions.RoleBindings, functions.DeviceClasses, functions.ResourceClaims, functions.ResourceClaimTemplates,
	functions.ResourceSlices, functions.PriorityClasses, functions.CSIDrivers, functions.CSINodes,
	functions.CSIStorageCapacities, functions.StorageClasses, functions.VolumeAttachments, functions.VolumeAttributesClasses,
}
