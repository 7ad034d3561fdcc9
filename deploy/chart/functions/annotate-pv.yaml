# Rendered by clusterfn manifests, which replaces edits. Checksum: 60794ead
canShare: true
doctorRules:
  knative:
    "":
    - apiGroups:
      - storage.k8s.io
      resources:
      - csidrivers
      verbs:
      - get
    - apiGroups:
      - ""
      resources:
      - persistentvolumes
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
      - $(CLUSTERFN_NAMESPACE)-annotate-pv
      - $(CLUSTERFN_NAMESPACE)-annotate-pv-source
      - $(CLUSTERFN_NAMESPACE)-annotate-pv-doctor
      resources:
      - roles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-annotate-pv
      - $(CLUSTERFN_NAMESPACE)-annotate-pv-source
      - $(CLUSTERFN_NAMESPACE)-annotate-pv-doctor
      resources:
      - rolebindings
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-annotate-pv
      - $(CLUSTERFN_NAMESPACE)-annotate-pv-source
      - $(CLUSTERFN_NAMESPACE)-annotate-pv-doctor
      resources:
      - clusterroles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-annotate-pv
      - $(CLUSTERFN_NAMESPACE)-annotate-pv-source
      - $(CLUSTERFN_NAMESPACE)-annotate-pv-doctor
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
      - annotate-pv-state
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
      - storage.k8s.io
      resources:
      - csidrivers
      verbs:
      - get
      - list
    - apiGroups:
      - ""
      resources:
      - persistentvolumes
      verbs:
      - get
      - list
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-annotate-pv
      - $(CLUSTERFN_NAMESPACE)-annotate-pv-source
      - $(CLUSTERFN_NAMESPACE)-annotate-pv-doctor
      resources:
      - roles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-annotate-pv
      - $(CLUSTERFN_NAMESPACE)-annotate-pv-source
      - $(CLUSTERFN_NAMESPACE)-annotate-pv-doctor
      resources:
      - rolebindings
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-annotate-pv
      - $(CLUSTERFN_NAMESPACE)-annotate-pv-source
      - $(CLUSTERFN_NAMESPACE)-annotate-pv-doctor
      resources:
      - clusterroles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-annotate-pv
      - $(CLUSTERFN_NAMESPACE)-annotate-pv-source
      - $(CLUSTERFN_NAMESPACE)-annotate-pv-doctor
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
      - annotate-pv-state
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
doctorSchedule: 7-59/10 * * * *
files: {}
fixed: {}
group: ""
hasCRDs: false
image: annotate-pv
names: {}
objects: null
pingHash: "3580900675"
places: {}
rules:
  knative:
    "":
    - apiGroups:
      - ""
      resources:
      - persistentvolumes
      verbs:
      - get
      - list
      - patch
      - watch
    - apiGroups:
      - storage.k8s.io
      resources:
      - csidrivers
      verbs:
      - get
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
      - annotate-pv-state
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
      - persistentvolumes
      verbs:
      - get
      - list
      - patch
      - watch
    - apiGroups:
      - storage.k8s.io
      resources:
      - csidrivers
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
      - annotate-pv-state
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
  CLUSTERFN_ALLOW_DISK_DELETION: "false"
  CLUSTERFN_MAPPINGS: cinder
  CLUSTERFN_MODE: report
  CLUSTERFN_ROLLBACK: ""
sources:
- canPool: false
  hasSecrets: false
  matches:
  - kind: PersistentVolume
    type: dev.knative.apiserver.resource.add
  - kind: PersistentVolume
    type: dev.knative.apiserver.resource.update
  - kind: CSIDriver
    type: dev.knative.apiserver.resource.add
  name: annotate-pv
  namespaced: false
  namespaces: null
  resources:
  - apiVersion: v1
    group: ""
    kind: PersistentVolume
    namespaced: false
    plural: persistentvolumes
  - apiVersion: storage.k8s.io/v1
    group: storage.k8s.io
    kind: CSIDriver
    namespaced: false
    plural: csidrivers
  withObject: true
sourcesAtHome: {}
