# Rendered by clusterfn manifests, which replaces edits. Checksum: a4436ebf
canShare: true
doctorRules:
  knative:
    "":
    - apiGroups:
      - ""
      resources:
      - pods
      verbs:
      - get
      - list
    - apiGroups:
      - apps
      resources:
      - daemonsets
      verbs:
      - get
    - apiGroups:
      - policy
      resources:
      - poddisruptionbudgets
      verbs:
      - list
    - apiGroups:
      - ""
      resources:
      - persistentvolumeclaims
      verbs:
      - get
    - apiGroups:
      - storage.k8s.io
      resources:
      - volumeattachments
      verbs:
      - list
    - apiGroups:
      - config.openshift.io
      resourceNames:
      - cluster
      resources:
      - infrastructures
      verbs:
      - get
    - apiGroups:
      - machineconfiguration.openshift.io
      resources:
      - machineconfigs
      verbs:
      - get
    - apiGroups:
      - machineconfiguration.openshift.io
      resources:
      - machineconfigpools
      verbs:
      - get
      - list
    - apiGroups:
      - maintenance.nvidia.com
      resources:
      - nodemaintenances
      verbs:
      - get
      - list
    - apiGroups:
      - maintenance.nvidia.com
      resources:
      - maintenanceoperatorconfigs
      verbs:
      - get
      - list
    - apiGroups:
      - ""
      resources:
      - nodes
      verbs:
      - get
      - list
    - apiGroups:
      - admissionregistration.k8s.io
      resources:
      - validatingwebhookconfigurations
      verbs:
      - list
    - apiGroups:
      - apiextensions.k8s.io
      resources:
      - customresourcedefinitions
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-node-maintenance
      - $(CLUSTERFN_NAMESPACE)-node-maintenance-source
      - $(CLUSTERFN_NAMESPACE)-node-maintenance-doctor
      resources:
      - roles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-node-maintenance
      - $(CLUSTERFN_NAMESPACE)-node-maintenance-source
      - $(CLUSTERFN_NAMESPACE)-node-maintenance-doctor
      resources:
      - rolebindings
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-node-maintenance
      - $(CLUSTERFN_NAMESPACE)-node-maintenance-source
      - $(CLUSTERFN_NAMESPACE)-node-maintenance-doctor
      resources:
      - clusterroles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-node-maintenance
      - $(CLUSTERFN_NAMESPACE)-node-maintenance-source
      - $(CLUSTERFN_NAMESPACE)-node-maintenance-doctor
      resources:
      - clusterrolebindings
      verbs:
      - get
    - apiGroups:
      - authorization.k8s.io
      resources:
      - subjectaccessreviews
      verbs:
      - create
    $(CLUSTERFN_NAMESPACE):
    - apiGroups:
      - ""
      resourceNames:
      - node-maintenance-state
      resources:
      - configmaps
      verbs:
      - get
    - apiGroups:
      - ""
      resources:
      - configmaps
      verbs:
      - get
    - apiGroups:
      - ""
      resources:
      - serviceaccounts
      verbs:
      - get
    - apiGroups:
      - apps
      resources:
      - deployments
      verbs:
      - get
      - list
    - apiGroups:
      - serving.knative.dev
      resources:
      - services
      verbs:
      - get
      - list
    - apiGroups:
      - sources.knative.dev
      resources:
      - apiserversources
      verbs:
      - get
      - list
    - apiGroups:
      - sources.knative.dev
      resources:
      - pingsources
      verbs:
      - get
      - list
    - apiGroups:
      - eventing.knative.dev
      resources:
      - triggers
      verbs:
      - get
      - list
    - apiGroups:
      - eventing.knative.dev
      resources:
      - brokers
      verbs:
      - get
      - list
    - apiGroups:
      - ""
      resources:
      - pods
      verbs:
      - list
    - apiGroups:
      - ""
      resources:
      - pods/log
      verbs:
      - get
  standalone:
    "":
    - apiGroups:
      - ""
      resources:
      - pods
      verbs:
      - get
      - list
    - apiGroups:
      - apps
      resources:
      - daemonsets
      verbs:
      - get
    - apiGroups:
      - policy
      resources:
      - poddisruptionbudgets
      verbs:
      - list
    - apiGroups:
      - ""
      resources:
      - persistentvolumeclaims
      verbs:
      - get
    - apiGroups:
      - storage.k8s.io
      resources:
      - volumeattachments
      verbs:
      - list
    - apiGroups:
      - config.openshift.io
      resourceNames:
      - cluster
      resources:
      - infrastructures
      verbs:
      - get
    - apiGroups:
      - machineconfiguration.openshift.io
      resources:
      - machineconfigs
      verbs:
      - get
    - apiGroups:
      - machineconfiguration.openshift.io
      resources:
      - machineconfigpools
      verbs:
      - get
      - list
    - apiGroups:
      - maintenance.nvidia.com
      resources:
      - nodemaintenances
      verbs:
      - get
      - list
    - apiGroups:
      - maintenance.nvidia.com
      resources:
      - maintenanceoperatorconfigs
      verbs:
      - get
      - list
    - apiGroups:
      - ""
      resources:
      - nodes
      verbs:
      - get
      - list
    - apiGroups:
      - admissionregistration.k8s.io
      resources:
      - validatingwebhookconfigurations
      verbs:
      - list
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-node-maintenance
      - $(CLUSTERFN_NAMESPACE)-node-maintenance-source
      - $(CLUSTERFN_NAMESPACE)-node-maintenance-doctor
      resources:
      - roles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-node-maintenance
      - $(CLUSTERFN_NAMESPACE)-node-maintenance-source
      - $(CLUSTERFN_NAMESPACE)-node-maintenance-doctor
      resources:
      - rolebindings
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-node-maintenance
      - $(CLUSTERFN_NAMESPACE)-node-maintenance-source
      - $(CLUSTERFN_NAMESPACE)-node-maintenance-doctor
      resources:
      - clusterroles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-node-maintenance
      - $(CLUSTERFN_NAMESPACE)-node-maintenance-source
      - $(CLUSTERFN_NAMESPACE)-node-maintenance-doctor
      resources:
      - clusterrolebindings
      verbs:
      - get
    - apiGroups:
      - authorization.k8s.io
      resources:
      - subjectaccessreviews
      verbs:
      - create
    $(CLUSTERFN_NAMESPACE):
    - apiGroups:
      - ""
      resourceNames:
      - node-maintenance-state
      resources:
      - configmaps
      verbs:
      - get
      - list
    - apiGroups:
      - ""
      resources:
      - configmaps
      verbs:
      - get
    - apiGroups:
      - ""
      resources:
      - serviceaccounts
      verbs:
      - get
    - apiGroups:
      - apps
      resources:
      - deployments
      verbs:
      - get
      - list
    - apiGroups:
      - serving.knative.dev
      resources:
      - services
      verbs:
      - get
      - list
    - apiGroups:
      - sources.knative.dev
      resources:
      - apiserversources
      verbs:
      - get
      - list
    - apiGroups:
      - sources.knative.dev
      resources:
      - pingsources
      verbs:
      - get
      - list
    - apiGroups:
      - eventing.knative.dev
      resources:
      - triggers
      verbs:
      - get
      - list
    - apiGroups:
      - eventing.knative.dev
      resources:
      - brokers
      verbs:
      - get
      - list
    - apiGroups:
      - networking.k8s.io
      resources:
      - networkpolicies
      verbs:
      - get
doctorSchedule: 5-59/10 * * * *
files: {}
fixed:
  CLUSTERFN_WATCH_NAMESPACES: ""
group: ""
hasCRDs: true
image: node-maintenance
names: {}
objects: null
pingHash: "2818460779"
places: {}
rules:
  knative:
    "":
    - apiGroups:
      - maintenance.nvidia.com
      resources:
      - nodemaintenances
      verbs:
      - delete
      - get
      - list
      - patch
      - watch
    - apiGroups:
      - maintenance.nvidia.com
      resources:
      - nodemaintenances/status
      verbs:
      - patch
    - apiGroups:
      - ""
      resources:
      - nodes
      verbs:
      - get
      - list
      - patch
      - watch
    - apiGroups:
      - ""
      resources:
      - pods
      verbs:
      - get
      - list
      - watch
    - apiGroups:
      - ""
      resources:
      - pods/eviction
      verbs:
      - create
    - apiGroups:
      - apps
      resources:
      - daemonsets
      verbs:
      - get
    - apiGroups:
      - policy
      resources:
      - poddisruptionbudgets
      verbs:
      - list
    - apiGroups:
      - ""
      resources:
      - persistentvolumeclaims
      verbs:
      - get
    - apiGroups:
      - storage.k8s.io
      resources:
      - volumeattachments
      verbs:
      - list
      - watch
    - apiGroups:
      - config.openshift.io
      resourceNames:
      - cluster
      resources:
      - infrastructures
      verbs:
      - get
    - apiGroups:
      - machineconfiguration.openshift.io
      resources:
      - machineconfigs
      verbs:
      - get
    - apiGroups:
      - machineconfiguration.openshift.io
      resources:
      - machineconfigpools
      verbs:
      - get
      - list
      - patch
      - watch
    - apiGroups:
      - ""
      resources:
      - events
      verbs:
      - create
      - get
    - apiGroups:
      - maintenance.nvidia.com
      resources:
      - maintenanceoperatorconfigs
      verbs:
      - get
      - list
      - watch
    default:
    - apiGroups:
      - ""
      resources:
      - events
      verbs:
      - create
      - get
    $(CLUSTERFN_NAMESPACE):
    - apiGroups:
      - ""
      resourceNames:
      - node-maintenance-state
      resources:
      - configmaps
      verbs:
      - create
      - get
      - patch
  standalone:
    "":
    - apiGroups:
      - maintenance.nvidia.com
      resources:
      - nodemaintenances
      verbs:
      - delete
      - get
      - list
      - patch
      - watch
    - apiGroups:
      - maintenance.nvidia.com
      resources:
      - nodemaintenances/status
      verbs:
      - patch
    - apiGroups:
      - ""
      resources:
      - nodes
      verbs:
      - get
      - list
      - patch
      - watch
    - apiGroups:
      - ""
      resources:
      - pods
      verbs:
      - get
      - list
      - watch
    - apiGroups:
      - ""
      resources:
      - pods/eviction
      verbs:
      - create
    - apiGroups:
      - apps
      resources:
      - daemonsets
      verbs:
      - get
    - apiGroups:
      - policy
      resources:
      - poddisruptionbudgets
      verbs:
      - list
    - apiGroups:
      - ""
      resources:
      - persistentvolumeclaims
      verbs:
      - get
    - apiGroups:
      - storage.k8s.io
      resources:
      - volumeattachments
      verbs:
      - list
      - watch
    - apiGroups:
      - config.openshift.io
      resourceNames:
      - cluster
      resources:
      - infrastructures
      verbs:
      - get
    - apiGroups:
      - machineconfiguration.openshift.io
      resources:
      - machineconfigs
      verbs:
      - get
    - apiGroups:
      - machineconfiguration.openshift.io
      resources:
      - machineconfigpools
      verbs:
      - get
      - list
      - patch
      - watch
    - apiGroups:
      - ""
      resources:
      - events
      verbs:
      - create
      - get
    - apiGroups:
      - maintenance.nvidia.com
      resources:
      - maintenanceoperatorconfigs
      verbs:
      - get
      - list
      - watch
    default:
    - apiGroups:
      - ""
      resources:
      - events
      verbs:
      - create
      - get
    $(CLUSTERFN_NAMESPACE):
    - apiGroups:
      - ""
      resourceNames:
      - node-maintenance-state
      resources:
      - configmaps
      verbs:
      - create
      - get
      - list
      - patch
      - watch
selectors: {}
settings:
  CLUSTERFN_BLOCK_SCALE_DOWN: "false"
  CLUSTERFN_CONFIG_NAMESPACE: ""
  CLUSTERFN_KNATIVE_NAMESPACES: knative-serving,knative-eventing,kourier-system,knative-serving-ingress
  CLUSTERFN_MAX_PER_ZONE: "0"
  CLUSTERFN_MODE: apply
  CLUSTERFN_PROTECT_CONTROL_PLANE: "true"
  CLUSTERFN_WAIT_FOR_DETACH: "false"
  CLUSTERFN_WATCH_NAMESPACES: ""
  CLUSTERFN_ZONE_LABEL: topology.kubernetes.io/zone
sources:
- canPool: false
  hasSecrets: false
  matches:
  - kind: NodeMaintenance
  - kind: MaintenanceOperatorConfig
  - kind: Namespace
    type: dev.knative.apiserver.resource.add
  - kind: Namespace
    type: dev.knative.apiserver.resource.delete
  name: node-maintenance
  namespaced: true
  namespaces: null
  resources:
  - apiVersion: maintenance.nvidia.com/v1alpha1
    group: maintenance.nvidia.com
    kind: NodeMaintenance
    namespaced: true
    plural: nodemaintenances
  - apiVersion: maintenance.nvidia.com/v1alpha1
    group: maintenance.nvidia.com
    kind: MaintenanceOperatorConfig
    namespaced: true
    plural: maintenanceoperatorconfigs
  - apiVersion: v1
    group: ""
    kind: Namespace
    namespaced: false
    plural: namespaces
  withObject: true
sourcesAtHome: {}
