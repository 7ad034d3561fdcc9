# Rendered by clusterfn manifests, which replaces edits. Checksum: ecf2e7e6
canShare: true
doctorRules:
  knative:
    "":
    - apiGroups:
      - ""
      resources:
      - pods
      verbs:
      - list
    - apiGroups:
      - apps
      resources:
      - daemonsets
      verbs:
      - get
      - list
    - apiGroups:
      - apps
      resources:
      - deployments
      verbs:
      - get
    - apiGroups:
      - apps
      resources:
      - replicasets
      verbs:
      - get
    - apiGroups:
      - apps
      resources:
      - statefulsets
      verbs:
      - get
    - apiGroups:
      - ""
      resources:
      - replicationcontrollers
      verbs:
      - get
    - apiGroups:
      - maintenance.nvidia.com
      resources:
      - nodemaintenances
      verbs:
      - list
    - apiGroups:
      - ""
      resources:
      - nodes
      verbs:
      - get
      - list
    - apiGroups:
      - clusterfn.dev
      resources:
      - noderollouts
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
      - $(CLUSTERFN_NAMESPACE)-node-rollout
      - $(CLUSTERFN_NAMESPACE)-node-rollout-source
      - $(CLUSTERFN_NAMESPACE)-node-rollout-doctor
      resources:
      - roles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-node-rollout
      - $(CLUSTERFN_NAMESPACE)-node-rollout-source
      - $(CLUSTERFN_NAMESPACE)-node-rollout-doctor
      resources:
      - rolebindings
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-node-rollout
      - $(CLUSTERFN_NAMESPACE)-node-rollout-source
      - $(CLUSTERFN_NAMESPACE)-node-rollout-doctor
      resources:
      - clusterroles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-node-rollout
      - $(CLUSTERFN_NAMESPACE)-node-rollout-source
      - $(CLUSTERFN_NAMESPACE)-node-rollout-doctor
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
      - batch
      resources:
      - jobs
      verbs:
      - get
      - list
    - apiGroups:
      - clusterfn.dev
      resources:
      - noderollouts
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
      - ""
      resourceNames:
      - node-rollout-state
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
      - list
    - apiGroups:
      - apps
      resources:
      - daemonsets
      verbs:
      - get
      - list
    - apiGroups:
      - apps
      resources:
      - deployments
      verbs:
      - get
    - apiGroups:
      - apps
      resources:
      - replicasets
      verbs:
      - get
    - apiGroups:
      - apps
      resources:
      - statefulsets
      verbs:
      - get
    - apiGroups:
      - ""
      resources:
      - replicationcontrollers
      verbs:
      - get
    - apiGroups:
      - maintenance.nvidia.com
      resources:
      - nodemaintenances
      verbs:
      - list
    - apiGroups:
      - ""
      resources:
      - nodes
      verbs:
      - get
      - list
    - apiGroups:
      - clusterfn.dev
      resources:
      - noderollouts
      verbs:
      - list
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-node-rollout
      - $(CLUSTERFN_NAMESPACE)-node-rollout-source
      - $(CLUSTERFN_NAMESPACE)-node-rollout-doctor
      resources:
      - roles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-node-rollout
      - $(CLUSTERFN_NAMESPACE)-node-rollout-source
      - $(CLUSTERFN_NAMESPACE)-node-rollout-doctor
      resources:
      - rolebindings
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-node-rollout
      - $(CLUSTERFN_NAMESPACE)-node-rollout-source
      - $(CLUSTERFN_NAMESPACE)-node-rollout-doctor
      resources:
      - clusterroles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-node-rollout
      - $(CLUSTERFN_NAMESPACE)-node-rollout-source
      - $(CLUSTERFN_NAMESPACE)-node-rollout-doctor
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
      - batch
      resources:
      - jobs
      verbs:
      - get
      - list
    - apiGroups:
      - clusterfn.dev
      resources:
      - noderollouts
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
      - ""
      resourceNames:
      - node-rollout-state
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
doctorSchedule: 4-59/10 * * * *
files: {}
fixed: {}
group: ""
hasCRDs: true
image: node-rollout
names: {}
objects: null
pingHash: "1021122064"
places: {}
rules:
  knative:
    "":
    - apiGroups:
      - ""
      resources:
      - pods
      verbs:
      - list
    - apiGroups:
      - apps
      resources:
      - daemonsets
      verbs:
      - get
      - list
    - apiGroups:
      - apps
      resources:
      - deployments
      verbs:
      - get
    - apiGroups:
      - apps
      resources:
      - replicasets
      verbs:
      - get
    - apiGroups:
      - apps
      resources:
      - statefulsets
      verbs:
      - get
    - apiGroups:
      - ""
      resources:
      - replicationcontrollers
      verbs:
      - get
    - apiGroups:
      - maintenance.nvidia.com
      resources:
      - nodemaintenances
      verbs:
      - list
    - apiGroups:
      - ""
      resources:
      - nodes
      verbs:
      - get
      - list
      - watch
    - apiGroups:
      - ""
      resources:
      - nodes/status
      verbs:
      - patch
    $(CLUSTERFN_NAMESPACE):
    - apiGroups:
      - clusterfn.dev
      resources:
      - noderollouts
      verbs:
      - get
      - list
      - patch
      - watch
    - apiGroups:
      - clusterfn.dev
      resources:
      - noderollouts/status
      verbs:
      - patch
    - apiGroups:
      - maintenance.nvidia.com
      resources:
      - nodemaintenances
      verbs:
      - create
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
      - batch
      resources:
      - jobs
      verbs:
      - create
      - delete
      - get
      - list
      - patch
      - watch
    - apiGroups:
      - ""
      resources:
      - pods
      verbs:
      - watch
    - apiGroups:
      - ""
      resources:
      - events
      verbs:
      - create
      - get
    - apiGroups:
      - ""
      resourceNames:
      - node-rollout-state
      resources:
      - configmaps
      verbs:
      - create
      - get
      - patch
  standalone:
    "":
    - apiGroups:
      - ""
      resources:
      - pods
      verbs:
      - list
    - apiGroups:
      - apps
      resources:
      - daemonsets
      verbs:
      - get
      - list
    - apiGroups:
      - apps
      resources:
      - deployments
      verbs:
      - get
    - apiGroups:
      - apps
      resources:
      - replicasets
      verbs:
      - get
    - apiGroups:
      - apps
      resources:
      - statefulsets
      verbs:
      - get
    - apiGroups:
      - ""
      resources:
      - replicationcontrollers
      verbs:
      - get
    - apiGroups:
      - maintenance.nvidia.com
      resources:
      - nodemaintenances
      verbs:
      - list
    - apiGroups:
      - ""
      resources:
      - nodes
      verbs:
      - get
      - list
      - watch
    - apiGroups:
      - ""
      resources:
      - nodes/status
      verbs:
      - patch
    $(CLUSTERFN_NAMESPACE):
    - apiGroups:
      - clusterfn.dev
      resources:
      - noderollouts
      verbs:
      - get
      - list
      - patch
      - watch
    - apiGroups:
      - clusterfn.dev
      resources:
      - noderollouts/status
      verbs:
      - patch
    - apiGroups:
      - maintenance.nvidia.com
      resources:
      - nodemaintenances
      verbs:
      - create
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
      - batch
      resources:
      - jobs
      verbs:
      - create
      - delete
      - get
      - list
      - patch
      - watch
    - apiGroups:
      - ""
      resources:
      - pods
      verbs:
      - watch
    - apiGroups:
      - ""
      resources:
      - events
      verbs:
      - create
      - get
    - apiGroups:
      - ""
      resourceNames:
      - node-rollout-state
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
  CLUSTERFN_MIN_READY_SECONDS: "30"
  CLUSTERFN_MODE: apply
  CLUSTERFN_PROTECT_CONTROL_PLANE: "true"
  CLUSTERFN_ZONE_LABEL: topology.kubernetes.io/zone
sources:
- canPool: false
  hasSecrets: false
  matches:
  - kind: NodeRollout
    namespace: $(CLUSTERFN_NAMESPACE)
  - kind: Node
    type: dev.knative.apiserver.ref.add
  name: node-rollout
  namespaced: true
  namespaces:
  - $(CLUSTERFN_NAMESPACE)
  resources:
  - apiVersion: clusterfn.dev/v1alpha1
    group: clusterfn.dev
    kind: NodeRollout
    namespaced: true
    plural: noderollouts
  - apiVersion: v1
    group: ""
    kind: Node
    namespaced: false
    plural: nodes
  withObject: false
- canPool: false
  hasSecrets: false
  matches:
  - kind: NodeMaintenance
    namespace: $(CLUSTERFN_NAMESPACE)
  - kind: Job
    namespace: $(CLUSTERFN_NAMESPACE)
  name: node-rollout-nodemaintenances
  namespaced: true
  namespaces:
  - $(CLUSTERFN_NAMESPACE)
  resources:
  - apiVersion: maintenance.nvidia.com/v1alpha1
    group: maintenance.nvidia.com
    kind: NodeMaintenance
    namespaced: true
    plural: nodemaintenances
    selector:
      matchExpressions:
      - key: clusterfn.dev/rollout
        operator: Exists
  - apiVersion: batch/v1
    group: batch
    kind: Job
    namespaced: true
    plural: jobs
    selector:
      matchExpressions:
      - key: clusterfn.dev/rollout
        operator: Exists
  withObject: true
sourcesAtHome: {}
