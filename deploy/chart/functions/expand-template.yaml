# Rendered by clusterfn manifests, which replaces edits. Checksum: d05264f3
canShare: true
doctorRules:
  knative:
    "":
    - apiGroups:
      - infrastructure.cluster.x-k8s.io
      resources:
      - k8sinstallerconfigtemplates
      verbs:
      - get
    - apiGroups:
      - infrastructure.cluster.x-k8s.io
      resources:
      - k8sinstallerconfigs
      verbs:
      - get
      - list
    - apiGroups:
      - cluster.x-k8s.io
      resources:
      - machines
      verbs:
      - get
      - list
    - apiGroups:
      - cluster.x-k8s.io
      resources:
      - clusters
      verbs:
      - get
      - list
    - apiGroups:
      - infrastructure.cluster.x-k8s.io
      resources:
      - byomachines
      verbs:
      - get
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
      - $(CLUSTERFN_NAMESPACE)-expand-template
      - $(CLUSTERFN_NAMESPACE)-expand-template-source
      - $(CLUSTERFN_NAMESPACE)-expand-template-doctor
      resources:
      - roles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-expand-template
      - $(CLUSTERFN_NAMESPACE)-expand-template-source
      - $(CLUSTERFN_NAMESPACE)-expand-template-doctor
      resources:
      - rolebindings
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-expand-template
      - $(CLUSTERFN_NAMESPACE)-expand-template-source
      - $(CLUSTERFN_NAMESPACE)-expand-template-doctor
      resources:
      - clusterroles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-expand-template
      - $(CLUSTERFN_NAMESPACE)-expand-template-source
      - $(CLUSTERFN_NAMESPACE)-expand-template-doctor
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
      - expand-template-state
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
      - infrastructure.cluster.x-k8s.io
      resources:
      - k8sinstallerconfigtemplates
      verbs:
      - get
      - list
    - apiGroups:
      - infrastructure.cluster.x-k8s.io
      resources:
      - k8sinstallerconfigs
      verbs:
      - get
      - list
    - apiGroups:
      - cluster.x-k8s.io
      resources:
      - machines
      verbs:
      - get
      - list
    - apiGroups:
      - cluster.x-k8s.io
      resources:
      - clusters
      verbs:
      - get
      - list
    - apiGroups:
      - infrastructure.cluster.x-k8s.io
      resources:
      - byomachines
      verbs:
      - get
      - list
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-expand-template
      - $(CLUSTERFN_NAMESPACE)-expand-template-source
      - $(CLUSTERFN_NAMESPACE)-expand-template-doctor
      resources:
      - roles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-expand-template
      - $(CLUSTERFN_NAMESPACE)-expand-template-source
      - $(CLUSTERFN_NAMESPACE)-expand-template-doctor
      resources:
      - rolebindings
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-expand-template
      - $(CLUSTERFN_NAMESPACE)-expand-template-source
      - $(CLUSTERFN_NAMESPACE)-expand-template-doctor
      resources:
      - clusterroles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-expand-template
      - $(CLUSTERFN_NAMESPACE)-expand-template-source
      - $(CLUSTERFN_NAMESPACE)-expand-template-doctor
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
      - expand-template-state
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
doctorSchedule: 2-59/10 * * * *
files: {}
fixed:
  CLUSTERFN_RULES: ""
  CLUSTERFN_WATCH_NAMESPACES: ""
group: ""
hasCRDs: false
image: expand-template
names: {}
objects: null
pingHash: "755873077"
places: {}
rules:
  knative:
    "":
    - apiGroups:
      - infrastructure.cluster.x-k8s.io
      resources:
      - k8sinstallerconfigtemplates
      verbs:
      - get
    - apiGroups:
      - infrastructure.cluster.x-k8s.io
      resources:
      - k8sinstallerconfigs
      verbs:
      - create
      - get
      - list
      - watch
    - apiGroups:
      - cluster.x-k8s.io
      resources:
      - machines
      verbs:
      - get
      - list
      - watch
    - apiGroups:
      - cluster.x-k8s.io
      resources:
      - clusters
      verbs:
      - get
      - list
      - watch
    - apiGroups:
      - infrastructure.cluster.x-k8s.io
      resources:
      - byomachines
      verbs:
      - get
      - list
      - watch
    - apiGroups:
      - ""
      resources:
      - events
      verbs:
      - create
      - get
    - apiGroups:
      - infrastructure.cluster.x-k8s.io
      resources:
      - byomachines/finalizers
      verbs:
      - update
    $(CLUSTERFN_NAMESPACE):
    - apiGroups:
      - ""
      resourceNames:
      - expand-template-state
      resources:
      - configmaps
      verbs:
      - create
      - get
      - patch
  standalone:
    "":
    - apiGroups:
      - infrastructure.cluster.x-k8s.io
      resources:
      - k8sinstallerconfigtemplates
      verbs:
      - get
      - list
      - watch
    - apiGroups:
      - infrastructure.cluster.x-k8s.io
      resources:
      - k8sinstallerconfigs
      verbs:
      - create
      - get
      - list
      - watch
    - apiGroups:
      - cluster.x-k8s.io
      resources:
      - machines
      verbs:
      - get
      - list
      - watch
    - apiGroups:
      - cluster.x-k8s.io
      resources:
      - clusters
      verbs:
      - get
      - list
      - watch
    - apiGroups:
      - infrastructure.cluster.x-k8s.io
      resources:
      - byomachines
      verbs:
      - get
      - list
      - watch
    - apiGroups:
      - ""
      resources:
      - events
      verbs:
      - create
      - get
    - apiGroups:
      - infrastructure.cluster.x-k8s.io
      resources:
      - byomachines/finalizers
      verbs:
      - update
    $(CLUSTERFN_NAMESPACE):
    - apiGroups:
      - ""
      resourceNames:
      - expand-template-state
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
  CLUSTERFN_MODE: apply
  CLUSTERFN_RULES: ""
  CLUSTERFN_WATCH_NAMESPACES: ""
sources:
- canPool: false
  hasSecrets: false
  matches:
  - kind: ByoMachine
    type: dev.knative.apiserver.resource.add
  - kind: ByoMachine
    type: dev.knative.apiserver.resource.update
  - kind: K8sInstallerConfigTemplate
    type: dev.knative.apiserver.resource.add
  - kind: K8sInstallerConfigTemplate
    type: dev.knative.apiserver.resource.update
  - kind: K8sInstallerConfig
    type: dev.knative.apiserver.resource.delete
  - kind: Namespace
    type: dev.knative.apiserver.resource.add
  - kind: Namespace
    type: dev.knative.apiserver.resource.delete
  name: expand-template
  namespaced: true
  namespaces: null
  resources:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    group: infrastructure.cluster.x-k8s.io
    kind: ByoMachine
    namespaced: true
    plural: byomachines
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    group: infrastructure.cluster.x-k8s.io
    kind: K8sInstallerConfigTemplate
    namespaced: true
    plural: k8sinstallerconfigtemplates
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    group: infrastructure.cluster.x-k8s.io
    kind: K8sInstallerConfig
    namespaced: true
    plural: k8sinstallerconfigs
  - apiVersion: v1
    group: ""
    kind: Namespace
    namespaced: false
    plural: namespaces
  withObject: true
sourcesAtHome: {}
