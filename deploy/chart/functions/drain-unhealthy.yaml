# Rendered by clusterfn manifests, which replaces edits. Checksum: 84d84982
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
      - $(CLUSTERFN_NAMESPACE)-drain-unhealthy
      - $(CLUSTERFN_NAMESPACE)-drain-unhealthy-source
      - $(CLUSTERFN_NAMESPACE)-drain-unhealthy-doctor
      resources:
      - roles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-drain-unhealthy
      - $(CLUSTERFN_NAMESPACE)-drain-unhealthy-source
      - $(CLUSTERFN_NAMESPACE)-drain-unhealthy-doctor
      resources:
      - rolebindings
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-drain-unhealthy
      - $(CLUSTERFN_NAMESPACE)-drain-unhealthy-source
      - $(CLUSTERFN_NAMESPACE)-drain-unhealthy-doctor
      resources:
      - clusterroles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-drain-unhealthy
      - $(CLUSTERFN_NAMESPACE)-drain-unhealthy-source
      - $(CLUSTERFN_NAMESPACE)-drain-unhealthy-doctor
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
    $(CLUSTERFN_PARAM_NAMESPACE):
    - apiGroups:
      - maintenance.nvidia.com
      resources:
      - nodemaintenances
      verbs:
      - get
      - list
    $(CLUSTERFN_NAMESPACE):
    - apiGroups:
      - ""
      resourceNames:
      - drain-unhealthy-state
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
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-drain-unhealthy
      - $(CLUSTERFN_NAMESPACE)-drain-unhealthy-source
      - $(CLUSTERFN_NAMESPACE)-drain-unhealthy-doctor
      resources:
      - roles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-drain-unhealthy
      - $(CLUSTERFN_NAMESPACE)-drain-unhealthy-source
      - $(CLUSTERFN_NAMESPACE)-drain-unhealthy-doctor
      resources:
      - rolebindings
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-drain-unhealthy
      - $(CLUSTERFN_NAMESPACE)-drain-unhealthy-source
      - $(CLUSTERFN_NAMESPACE)-drain-unhealthy-doctor
      resources:
      - clusterroles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-drain-unhealthy
      - $(CLUSTERFN_NAMESPACE)-drain-unhealthy-source
      - $(CLUSTERFN_NAMESPACE)-drain-unhealthy-doctor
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
    $(CLUSTERFN_PARAM_NAMESPACE):
    - apiGroups:
      - maintenance.nvidia.com
      resources:
      - nodemaintenances
      verbs:
      - get
      - list
    $(CLUSTERFN_NAMESPACE):
    - apiGroups:
      - ""
      resourceNames:
      - drain-unhealthy-state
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
doctorSchedule: 0-59/10 * * * *
files:
  catalog-drain-unhealthy.fn.yaml: |
    # node-maintenance drains the node, within its limits on how many may be out, and gives it back once the request goes.
    function: drain-unhealthy
    summary: Asks for the maintenance of a labelled node while it has a bad condition
    params:
      selector: {default: clusterfn.dev/drain-unhealthy=true, about: The labels of a node that may be drained}
      conditions: {default: [KernelDeadlock, ReadonlyFilesystem], about: "The bad conditions, as Type or as Type=Status"}
      after: {default: 5m, about: "How long a condition must last, and how long it must be gone"}
      namespace: {default: default, about: The namespace of the requests}
      deleteEmptyDir: {default: false, about: "Whether pods with an emptyDir may be evicted, which loses what is in it"}
    for: {apiVersion: v1, kind: Node, selector: "${params.selector}"}
    read:
      request: {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, resource: nodemaintenances,
        namespaced: true, namespace: "${params.namespace}", name: "${name}", optional: true}
    let:
      name: unhealthy-${object.metadata.name}
      bad: "${params.conditions.map(c, c.contains('=') ? c : c + '=True')}"
      watched: ${object.?status.conditions.orValue([]).filter(c, bad.exists(b, b.startsWith(c.type + '=')))}
      failing: ${watched.filter(c, c.type + '=' + c.status in bad)}
      lasting: ${watched.filter(c, after(timestamp(c.lastTransitionTime) + duration(params.after)))}
      unhealthy: ${failing.exists(c, c in lasting)}
      # A condition that flaps, or that nothing reports any more, does not give the node back.
      recovered: ${failing == [] && lasting == watched && !watched.exists(c, c.status == 'Unknown')}
    when: ${unhealthy || request != null && !recovered}
    hold:
    - if: ${'Ready=True' in bad}
      reason: BadConditions
      message: That setting would drain every healthy node. Write Ready=False or Ready=Unknown in CLUSTERFN_PARAM_CONDITIONS
    children:
    - apiVersion: maintenance.nvidia.com/v1alpha1
      kind: NodeMaintenance
      metadata:
        name: ${name}
        namespace: ${params.namespace}
        annotations: {maintenance.nvidia.com/garbage-collector.ignore: "true"} # It must not expire while the node is bad.
      spec:
        requestorID: drain-unhealthy.clusterfn.dev
        nodeName: ${object.metadata.name}
        drainSpec: {deleteEmptyDir: "${params.deleteEmptyDir}"}
    maxRemovals: unlimited # A brake would leave requests for nodes that have recovered.
fixed:
  CLUSTERFN_FUNCTION_FILE: catalog-drain-unhealthy.fn.yaml
  CLUSTERFN_KINDS: ""
  CLUSTERFN_WATCH_NAMESPACES: ""
group: catalog
hasCRDs: false
image: yaml-function
names: {}
objects: null
pingHash: "1469932054"
places:
  CLUSTERFN_PARAM_NAMESPACE:
    default: default
    several: false
rules:
  knative:
    "":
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
      - nodes/finalizers
      verbs:
      - update
    default:
    - apiGroups:
      - ""
      resources:
      - events
      verbs:
      - create
      - get
    $(CLUSTERFN_PARAM_NAMESPACE):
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
    $(CLUSTERFN_NAMESPACE):
    - apiGroups:
      - ""
      resourceNames:
      - drain-unhealthy-state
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
      - nodes
      verbs:
      - get
      - list
      - watch
    - apiGroups:
      - ""
      resources:
      - nodes/finalizers
      verbs:
      - update
    default:
    - apiGroups:
      - ""
      resources:
      - events
      verbs:
      - create
      - get
    $(CLUSTERFN_PARAM_NAMESPACE):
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
    $(CLUSTERFN_NAMESPACE):
    - apiGroups:
      - ""
      resourceNames:
      - drain-unhealthy-state
      resources:
      - configmaps
      verbs:
      - create
      - get
      - list
      - patch
      - watch
selectors:
  CLUSTERFN_PARAM_SELECTOR: clusterfn.dev/drain-unhealthy=true
settings:
  CLUSTERFN_FUNCTION_FILE: catalog-drain-unhealthy.fn.yaml
sources:
- canPool: false
  hasSecrets: false
  matches:
  - kind: NodeMaintenance
    namespace: $(CLUSTERFN_PARAM_NAMESPACE)
  - kind: NodeMaintenance
    namespace: $(CLUSTERFN_PARAM_NAMESPACE)
  name: drain-unhealthy
  namespaced: true
  namespaces:
  - $(CLUSTERFN_PARAM_NAMESPACE)
  resources:
  - apiVersion: maintenance.nvidia.com/v1alpha1
    group: maintenance.nvidia.com
    kind: NodeMaintenance
    namespaced: true
    plural: nodemaintenances
  - apiVersion: maintenance.nvidia.com/v1alpha1
    group: maintenance.nvidia.com
    kind: NodeMaintenance
    namespaced: true
    plural: nodemaintenances
    selector:
      matchLabels:
        clusterfn.dev/function: drain-unhealthy
  withObject: false
- canPool: true
  hasSecrets: false
  matches:
  - kind: Node
  name: drain-unhealthy-nodes
  namespaced: false
  namespaces: null
  resources:
  - apiVersion: v1
    group: ""
    kind: Node
    namespaced: false
    plural: nodes
    selector:
      matchExpressions:
      - key: $(CLUSTERFN_PARAM_SELECTOR)
        operator: Exists
  withObject: false
sourcesAtHome: {}
