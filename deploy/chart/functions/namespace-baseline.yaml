# Rendered by clusterfn manifests, which replaces edits. Checksum: 24c311d9
canShare: true
doctorRules:
  knative:
    "":
    - apiGroups:
      - ""
      resources:
      - namespaces
      verbs:
      - get
      - list
    - apiGroups:
      - ""
      resourceNames:
      - baseline
      resources:
      - limitranges
      verbs:
      - get
    - apiGroups:
      - ""
      resourceNames:
      - baseline
      resources:
      - resourcequotas
      verbs:
      - get
    - apiGroups:
      - networking.k8s.io
      resourceNames:
      - default-deny
      resources:
      - networkpolicies
      verbs:
      - get
    - apiGroups:
      - apiextensions.k8s.io
      resources:
      - customresourcedefinitions
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-namespace-baseline
      - $(CLUSTERFN_NAMESPACE)-namespace-baseline-source
      - $(CLUSTERFN_NAMESPACE)-namespace-baseline-doctor
      resources:
      - roles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-namespace-baseline
      - $(CLUSTERFN_NAMESPACE)-namespace-baseline-source
      - $(CLUSTERFN_NAMESPACE)-namespace-baseline-doctor
      resources:
      - rolebindings
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-namespace-baseline
      - $(CLUSTERFN_NAMESPACE)-namespace-baseline-source
      - $(CLUSTERFN_NAMESPACE)-namespace-baseline-doctor
      resources:
      - clusterroles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-namespace-baseline
      - $(CLUSTERFN_NAMESPACE)-namespace-baseline-source
      - $(CLUSTERFN_NAMESPACE)-namespace-baseline-doctor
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
      - namespace-baseline-state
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
      - namespaces
      verbs:
      - get
      - list
    - apiGroups:
      - ""
      resourceNames:
      - baseline
      resources:
      - limitranges
      verbs:
      - get
      - list
    - apiGroups:
      - ""
      resourceNames:
      - baseline
      resources:
      - resourcequotas
      verbs:
      - get
      - list
    - apiGroups:
      - networking.k8s.io
      resourceNames:
      - default-deny
      resources:
      - networkpolicies
      verbs:
      - get
      - list
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-namespace-baseline
      - $(CLUSTERFN_NAMESPACE)-namespace-baseline-source
      - $(CLUSTERFN_NAMESPACE)-namespace-baseline-doctor
      resources:
      - roles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-namespace-baseline
      - $(CLUSTERFN_NAMESPACE)-namespace-baseline-source
      - $(CLUSTERFN_NAMESPACE)-namespace-baseline-doctor
      resources:
      - rolebindings
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-namespace-baseline
      - $(CLUSTERFN_NAMESPACE)-namespace-baseline-source
      - $(CLUSTERFN_NAMESPACE)-namespace-baseline-doctor
      resources:
      - clusterroles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-namespace-baseline
      - $(CLUSTERFN_NAMESPACE)-namespace-baseline-source
      - $(CLUSTERFN_NAMESPACE)-namespace-baseline-doctor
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
      - namespace-baseline-state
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
files:
  catalog-namespace-baseline.fn.yaml: |
    # Each object is made if it is missing, and is then the team's. A Pod Security label that is there stays as it is.
    function: namespace-baseline
    summary: Gives labelled namespaces a quota, default limits, a default-deny policy and Pod Security labels
    params:
      selector: {default: clusterfn.dev/namespace-baseline=true, about: The labels of a namespace that gets them}
      quota: {default: {requests.cpu: "8", requests.memory: 32Gi}, about: "The quota, or {} for none"}
      requests: {default: {cpu: 100m, memory: 128Mi}, about: "What a container asks for by default, or {} for nothing"}
      limits: {default: {}, about: The limits of a container that states none}
      deny: {default: [Ingress], about: "What is denied unless a policy allows it: Ingress, Egress, both or nothing"}
      enforce: {default: baseline, about: The Pod Security level that pods must meet}
      warn: {default: restricted, about: The Pod Security level below which a pod gets a warning}
    for: {apiVersion: v1, kind: Namespace, selector: "${params.selector}"}
    let:
      levels: {pod-security.kubernetes.io/enforce: "${params.enforce}", pod-security.kubernetes.io/warn: "${params.warn}"}
      hasDefaults: ${params.requests != {} || params.limits != {}}
    hold:
    - if: ${object.metadata.name.matches('^(kube|knative|openshift)-|^clusterfn$')}
      reason: SystemNamespace
      message: The cluster's own pods would break, so this namespace is left as it is. Remove its label
    patch: {metadata: {labels: "${levels.merge(object.metadata.labels)}"}}
    children:
    - id: defaults
      keep: once
      when: ${hasDefaults}
      apiVersion: v1
      kind: LimitRange
      metadata: {name: baseline}
      spec: {limits: [{type: Container, defaultRequest: "${params.requests}", default: "${params.limits}"}]}
    - keep: once
      when: ${params.quota != {} && (children.defaults != null || !hasDefaults)} # It refuses pods with no requests.
      apiVersion: v1
      kind: ResourceQuota
      metadata: {name: baseline}
      spec: {hard: "${params.quota}"}
    - keep: once
      when: ${params.deny != []}
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: default-deny}
      spec: {podSelector: {}, policyTypes: "${params.deny}"}
fixed:
  CLUSTERFN_FUNCTION_FILE: catalog-namespace-baseline.fn.yaml
  CLUSTERFN_KINDS: ""
  CLUSTERFN_WATCH_NAMESPACES: ""
group: catalog
hasCRDs: false
image: yaml-function
names: {}
objects: null
pingHash: "2910593476"
places: {}
rules:
  knative:
    "":
    - apiGroups:
      - ""
      resources:
      - namespaces
      verbs:
      - get
      - list
      - patch
      - watch
    - apiGroups:
      - ""
      resourceNames:
      - baseline
      resources:
      - limitranges
      verbs:
      - get
    - apiGroups:
      - ""
      resources:
      - limitranges
      verbs:
      - create
    - apiGroups:
      - ""
      resourceNames:
      - baseline
      resources:
      - resourcequotas
      verbs:
      - get
    - apiGroups:
      - ""
      resources:
      - resourcequotas
      verbs:
      - create
    - apiGroups:
      - networking.k8s.io
      resourceNames:
      - default-deny
      resources:
      - networkpolicies
      verbs:
      - get
    - apiGroups:
      - networking.k8s.io
      resources:
      - networkpolicies
      verbs:
      - create
    - apiGroups:
      - ""
      resources:
      - namespaces/finalizers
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
    $(CLUSTERFN_NAMESPACE):
    - apiGroups:
      - ""
      resourceNames:
      - namespace-baseline-state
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
      - namespaces
      verbs:
      - get
      - list
      - patch
      - watch
    - apiGroups:
      - ""
      resourceNames:
      - baseline
      resources:
      - limitranges
      verbs:
      - get
      - list
      - watch
    - apiGroups:
      - ""
      resources:
      - limitranges
      verbs:
      - create
    - apiGroups:
      - ""
      resourceNames:
      - baseline
      resources:
      - resourcequotas
      verbs:
      - get
      - list
      - watch
    - apiGroups:
      - ""
      resources:
      - resourcequotas
      verbs:
      - create
    - apiGroups:
      - networking.k8s.io
      resourceNames:
      - default-deny
      resources:
      - networkpolicies
      verbs:
      - get
      - list
      - watch
    - apiGroups:
      - networking.k8s.io
      resources:
      - networkpolicies
      verbs:
      - create
    - apiGroups:
      - ""
      resources:
      - namespaces/finalizers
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
    $(CLUSTERFN_NAMESPACE):
    - apiGroups:
      - ""
      resourceNames:
      - namespace-baseline-state
      resources:
      - configmaps
      verbs:
      - create
      - get
      - list
      - patch
      - watch
selectors:
  CLUSTERFN_PARAM_SELECTOR: clusterfn.dev/namespace-baseline=true
settings:
  CLUSTERFN_FUNCTION_FILE: catalog-namespace-baseline.fn.yaml
sources:
- canPool: true
  hasSecrets: false
  matches:
  - kind: LimitRange
    name: baseline
  - kind: ResourceQuota
    name: baseline
  - kind: NetworkPolicy
    name: default-deny
  - kind: Namespace
  - kind: Namespace
    type: dev.knative.apiserver.ref.add
  - kind: Namespace
    type: dev.knative.apiserver.ref.delete
  name: namespace-baseline
  namespaced: true
  namespaces: null
  resources:
  - apiVersion: v1
    group: ""
    kind: LimitRange
    namespaced: true
    plural: limitranges
  - apiVersion: v1
    group: ""
    kind: ResourceQuota
    namespaced: true
    plural: resourcequotas
  - apiVersion: networking.k8s.io/v1
    group: networking.k8s.io
    kind: NetworkPolicy
    namespaced: true
    plural: networkpolicies
  - apiVersion: v1
    group: ""
    kind: Namespace
    namespaced: false
    plural: namespaces
    selector:
      matchExpressions:
      - key: $(CLUSTERFN_PARAM_SELECTOR)
        operator: Exists
  - apiVersion: v1
    group: ""
    kind: Namespace
    namespaced: false
    plural: namespaces
  withObject: false
sourcesAtHome: {}
