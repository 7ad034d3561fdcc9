# Rendered by clusterfn manifests, which replaces edits. Checksum: 4fb87bc9
canShare: true
doctorRules:
  knative:
    "":
    - apiGroups:
      - ""
      resources:
      - nodes
      verbs:
      - get
    - apiGroups:
      - ""
      resources:
      - pods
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
      - $(CLUSTERFN_NAMESPACE)-node-labels
      - $(CLUSTERFN_NAMESPACE)-node-labels-source
      - $(CLUSTERFN_NAMESPACE)-node-labels-doctor
      resources:
      - roles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-node-labels
      - $(CLUSTERFN_NAMESPACE)-node-labels-source
      - $(CLUSTERFN_NAMESPACE)-node-labels-doctor
      resources:
      - rolebindings
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-node-labels
      - $(CLUSTERFN_NAMESPACE)-node-labels-source
      - $(CLUSTERFN_NAMESPACE)-node-labels-doctor
      resources:
      - clusterroles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-node-labels
      - $(CLUSTERFN_NAMESPACE)-node-labels-source
      - $(CLUSTERFN_NAMESPACE)-node-labels-doctor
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
      - node-labels-state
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
      - nodes
      verbs:
      - get
      - list
    - apiGroups:
      - ""
      resources:
      - pods
      verbs:
      - get
      - list
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-node-labels
      - $(CLUSTERFN_NAMESPACE)-node-labels-source
      - $(CLUSTERFN_NAMESPACE)-node-labels-doctor
      resources:
      - roles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-node-labels
      - $(CLUSTERFN_NAMESPACE)-node-labels-source
      - $(CLUSTERFN_NAMESPACE)-node-labels-doctor
      resources:
      - rolebindings
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-node-labels
      - $(CLUSTERFN_NAMESPACE)-node-labels-source
      - $(CLUSTERFN_NAMESPACE)-node-labels-doctor
      resources:
      - clusterroles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-node-labels
      - $(CLUSTERFN_NAMESPACE)-node-labels-source
      - $(CLUSTERFN_NAMESPACE)-node-labels-doctor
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
      - node-labels-state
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
files:
  catalog-node-labels.fn.yaml: |
    # A label that the pod came with is never changed, since its controller or a Service may select by it.
    function: node-labels
    summary: Copies chosen labels of a node to the labelled pods on it
    params:
      selector: {default: clusterfn.dev/node-labels=true, about: The labels of a pod that gets them}
      labels: {default: [topology.kubernetes.io/zone, topology.kubernetes.io/region], about: The labels to copy}
    for: {apiVersion: v1, kind: Pod, selector: "${params.selector}"}
    read:
      node: {apiVersion: v1, kind: Node, name: "${object.spec.?nodeName}", optional: true}
    let:
      copiedBefore: ${object.metadata.annotations[?'clusterfn.dev/copied-labels'].orValue('').split(',')}
      own: ${object.metadata.labels.omit(copiedBefore)}
      copied: ${node.metadata.labels.pick(params.labels.filter(key, !(key in own)))}
      stale: "${object.metadata.labels.pick(copiedBefore).transformMap(key, value, null)}"
    when: ${node != null}
    patch:
      metadata:
        labels: ${stale.merge(copied)}
        annotations:
          clusterfn.dev/copied-labels: "${copied == {} ? null : copied.map(key, key).join(',')}"
fixed:
  CLUSTERFN_FUNCTION_FILE: catalog-node-labels.fn.yaml
  CLUSTERFN_KINDS: ""
  CLUSTERFN_WATCH_NAMESPACES: ""
group: catalog
hasCRDs: false
image: yaml-function
names: {}
objects: null
pingHash: "2050283190"
places: {}
rules:
  knative:
    "":
    - apiGroups:
      - ""
      resources:
      - pods
      verbs:
      - get
      - list
      - patch
      - watch
    - apiGroups:
      - ""
      resources:
      - nodes
      verbs:
      - get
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
      - node-labels-state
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
      - get
      - list
      - patch
      - watch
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
      - events
      verbs:
      - create
      - get
    $(CLUSTERFN_NAMESPACE):
    - apiGroups:
      - ""
      resourceNames:
      - node-labels-state
      resources:
      - configmaps
      verbs:
      - create
      - get
      - list
      - patch
      - watch
selectors:
  CLUSTERFN_PARAM_SELECTOR: clusterfn.dev/node-labels=true
settings:
  CLUSTERFN_FUNCTION_FILE: catalog-node-labels.fn.yaml
sources:
- canPool: true
  hasSecrets: false
  matches:
  - kind: Pod
  - kind: Node
  - kind: Namespace
    type: dev.knative.apiserver.ref.add
  - kind: Namespace
    type: dev.knative.apiserver.ref.delete
  name: node-labels
  namespaced: true
  namespaces: null
  resources:
  - apiVersion: v1
    group: ""
    kind: Pod
    namespaced: true
    plural: pods
    selector:
      matchExpressions:
      - key: $(CLUSTERFN_PARAM_SELECTOR)
        operator: Exists
  - apiVersion: v1
    group: ""
    kind: Node
    namespaced: false
    plural: nodes
  - apiVersion: v1
    group: ""
    kind: Namespace
    namespaced: false
    plural: namespaces
  withObject: false
sourcesAtHome: {}
