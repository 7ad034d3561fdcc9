# Rendered by clusterfn manifests, which replaces edits. Checksum: cba7ed42
canShare: true
doctorRules:
  knative:
    "":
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
      - $(CLUSTERFN_NAMESPACE)-retain-volumes
      - $(CLUSTERFN_NAMESPACE)-retain-volumes-source
      - $(CLUSTERFN_NAMESPACE)-retain-volumes-doctor
      resources:
      - roles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-retain-volumes
      - $(CLUSTERFN_NAMESPACE)-retain-volumes-source
      - $(CLUSTERFN_NAMESPACE)-retain-volumes-doctor
      resources:
      - rolebindings
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-retain-volumes
      - $(CLUSTERFN_NAMESPACE)-retain-volumes-source
      - $(CLUSTERFN_NAMESPACE)-retain-volumes-doctor
      resources:
      - clusterroles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-retain-volumes
      - $(CLUSTERFN_NAMESPACE)-retain-volumes-source
      - $(CLUSTERFN_NAMESPACE)-retain-volumes-doctor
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
      - retain-volumes-state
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
      - persistentvolumes
      verbs:
      - get
      - list
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-retain-volumes
      - $(CLUSTERFN_NAMESPACE)-retain-volumes-source
      - $(CLUSTERFN_NAMESPACE)-retain-volumes-doctor
      resources:
      - roles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-retain-volumes
      - $(CLUSTERFN_NAMESPACE)-retain-volumes-source
      - $(CLUSTERFN_NAMESPACE)-retain-volumes-doctor
      resources:
      - rolebindings
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-retain-volumes
      - $(CLUSTERFN_NAMESPACE)-retain-volumes-source
      - $(CLUSTERFN_NAMESPACE)-retain-volumes-doctor
      resources:
      - clusterroles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-retain-volumes
      - $(CLUSTERFN_NAMESPACE)-retain-volumes-source
      - $(CLUSTERFN_NAMESPACE)-retain-volumes-doctor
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
      - retain-volumes-state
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
doctorSchedule: 6-59/10 * * * *
files:
  catalog-retain-volumes.fn.yaml: |
    # Removing the label undoes nothing: a disk is deleted only after a person has set the policy back.
    function: retain-volumes
    summary: Keeps the disk of a labelled volume when its claim is deleted
    params:
      selector: {default: clusterfn.dev/retain-volumes=true, about: The labels of a volume that is kept}
    for: {apiVersion: v1, kind: PersistentVolume, selector: "${params.selector}"}
    patch:
      spec: {persistentVolumeReclaimPolicy: Retain}
fixed:
  CLUSTERFN_FUNCTION_FILE: catalog-retain-volumes.fn.yaml
  CLUSTERFN_KINDS: ""
  CLUSTERFN_WATCH_NAMESPACES: ""
group: catalog
hasCRDs: false
image: yaml-function
names: {}
objects: null
pingHash: "1138811761"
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
      - retain-volumes-state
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
      - retain-volumes-state
      resources:
      - configmaps
      verbs:
      - create
      - get
      - list
      - patch
      - watch
selectors:
  CLUSTERFN_PARAM_SELECTOR: clusterfn.dev/retain-volumes=true
settings:
  CLUSTERFN_FUNCTION_FILE: catalog-retain-volumes.fn.yaml
sources:
- canPool: true
  hasSecrets: false
  matches:
  - kind: PersistentVolume
  name: retain-volumes
  namespaced: false
  namespaces: null
  resources:
  - apiVersion: v1
    group: ""
    kind: PersistentVolume
    namespaced: false
    plural: persistentvolumes
    selector:
      matchExpressions:
      - key: $(CLUSTERFN_PARAM_SELECTOR)
        operator: Exists
  withObject: false
sourcesAtHome: {}
