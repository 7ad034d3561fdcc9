# Rendered by clusterfn manifests, which replaces edits. Checksum: 5410d37e
canShare: true
doctorRules:
  knative:
    "":
    - apiGroups:
      - policy
      resources:
      - poddisruptionbudgets
      verbs:
      - get
      - list
    - apiGroups:
      - apps
      resources:
      - deployments
      verbs:
      - get
      - list
    - apiGroups:
      - apps
      resources:
      - statefulsets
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
      - $(CLUSTERFN_NAMESPACE)-default-budget
      - $(CLUSTERFN_NAMESPACE)-default-budget-source
      - $(CLUSTERFN_NAMESPACE)-default-budget-doctor
      resources:
      - roles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-default-budget
      - $(CLUSTERFN_NAMESPACE)-default-budget-source
      - $(CLUSTERFN_NAMESPACE)-default-budget-doctor
      resources:
      - rolebindings
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-default-budget
      - $(CLUSTERFN_NAMESPACE)-default-budget-source
      - $(CLUSTERFN_NAMESPACE)-default-budget-doctor
      resources:
      - clusterroles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-default-budget
      - $(CLUSTERFN_NAMESPACE)-default-budget-source
      - $(CLUSTERFN_NAMESPACE)-default-budget-doctor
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
      - default-budget-state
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
      - policy
      resources:
      - poddisruptionbudgets
      verbs:
      - get
      - list
    - apiGroups:
      - apps
      resources:
      - deployments
      verbs:
      - get
      - list
    - apiGroups:
      - apps
      resources:
      - statefulsets
      verbs:
      - get
      - list
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-default-budget
      - $(CLUSTERFN_NAMESPACE)-default-budget-source
      - $(CLUSTERFN_NAMESPACE)-default-budget-doctor
      resources:
      - roles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-default-budget
      - $(CLUSTERFN_NAMESPACE)-default-budget-source
      - $(CLUSTERFN_NAMESPACE)-default-budget-doctor
      resources:
      - rolebindings
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-default-budget
      - $(CLUSTERFN_NAMESPACE)-default-budget-source
      - $(CLUSTERFN_NAMESPACE)-default-budget-doctor
      resources:
      - clusterroles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-default-budget
      - $(CLUSTERFN_NAMESPACE)-default-budget-source
      - $(CLUSTERFN_NAMESPACE)-default-budget-doctor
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
      - default-budget-state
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
doctorSchedule: 1-59/10 * * * *
files:
  catalog-default-budget.fn.yaml: |
    # A pod that two budgets cover cannot be evicted at all. So this one goes as soon as there is another.
    function: default-budget
    summary: Gives each labelled workload of several replicas a disruption budget, if it has none
    params:
      selector: {default: clusterfn.dev/default-budget=true, about: The labels of a workload that gets a budget}
      maxUnavailable: {default: "1", about: "How many of its pods may be down, as a number or as in 25%"}
    for:
    - {apiVersion: apps/v1, kind: Deployment, selector: "${params.selector}"}
    - {apiVersion: apps/v1, kind: StatefulSet, selector: "${params.selector}"}
    read:
      budgets: {apiVersion: policy/v1, kind: PodDisruptionBudget, selector: {}}
    let:
      name: ${object.metadata.name}-${object.kind.lowerAscii()}
      others: ${budgets.filter(b, b.metadata.name != name && has(b.spec.selector))}
      defaults: ${others.filter(b, selects('clusterfn.dev/function=default-budget', b.metadata.labels))}
      # Of two workloads with one selector, the first by name has the budget.
      twins: ${defaults.filter(b, b.spec.selector == object.spec.selector && b.metadata.name > name)}
      covering: ${others.filter(b, selects(b.spec.selector, object.spec.template.metadata.labels) && !(b in twins))}
      # A team's budget for some of the pods, such as a canary's.
      narrower: ${others.filter(b, selects(object.spec.selector, b.spec.selector.?matchLabels.orValue({})))}
      covered: ${covering != [] || narrower.exists(b, !(b in defaults))}
      replicas: ${object.spec.?replicas.orValue(1)}
      resting: ${replicas == 0 && budgets.exists(b, b.metadata.name == name)}
    when: ${(replicas > 1 || resting) && !covered}
    hold:
    - if: ${!params.maxUnavailable.matches('^[1-9][0-9]*%?$')}
      reason: BadBudget
      message: A budget of "${params.maxUnavailable}" would block every drain. Set CLUSTERFN_PARAM_MAX_UNAVAILABLE to 1
    children:
    - apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: "${name}"}
      spec:
        selector: ${object.spec.selector}
        maxUnavailable: "${params.maxUnavailable.endsWith('%') ? params.maxUnavailable : int(params.maxUnavailable)}"
        unhealthyPodEvictionPolicy: AlwaysAllow
    maxRemovals: 100
fixed:
  CLUSTERFN_FUNCTION_FILE: catalog-default-budget.fn.yaml
  CLUSTERFN_KINDS: ""
  CLUSTERFN_WATCH_NAMESPACES: ""
group: catalog
hasCRDs: false
image: yaml-function
names: {}
objects: null
pingHash: "4015275306"
places: {}
rules:
  knative:
    "":
    - apiGroups:
      - policy
      resources:
      - poddisruptionbudgets
      verbs:
      - create
      - delete
      - get
      - list
      - patch
      - watch
    - apiGroups:
      - apps
      resources:
      - deployments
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
      - apps
      resources:
      - deployments/finalizers
      verbs:
      - update
    - apiGroups:
      - apps
      resources:
      - statefulsets
      verbs:
      - get
      - list
      - watch
    - apiGroups:
      - apps
      resources:
      - statefulsets/finalizers
      verbs:
      - update
    $(CLUSTERFN_NAMESPACE):
    - apiGroups:
      - ""
      resourceNames:
      - default-budget-state
      resources:
      - configmaps
      verbs:
      - create
      - get
      - patch
  standalone:
    "":
    - apiGroups:
      - policy
      resources:
      - poddisruptionbudgets
      verbs:
      - create
      - delete
      - get
      - list
      - patch
      - watch
    - apiGroups:
      - apps
      resources:
      - deployments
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
      - apps
      resources:
      - deployments/finalizers
      verbs:
      - update
    - apiGroups:
      - apps
      resources:
      - statefulsets
      verbs:
      - get
      - list
      - watch
    - apiGroups:
      - apps
      resources:
      - statefulsets/finalizers
      verbs:
      - update
    $(CLUSTERFN_NAMESPACE):
    - apiGroups:
      - ""
      resourceNames:
      - default-budget-state
      resources:
      - configmaps
      verbs:
      - create
      - get
      - list
      - patch
      - watch
selectors:
  CLUSTERFN_PARAM_SELECTOR: clusterfn.dev/default-budget=true
settings:
  CLUSTERFN_FUNCTION_FILE: catalog-default-budget.fn.yaml
sources:
- canPool: true
  hasSecrets: false
  matches:
  - kind: Deployment
  - kind: PodDisruptionBudget
  - kind: PodDisruptionBudget
  - kind: StatefulSet
  - kind: Namespace
    type: dev.knative.apiserver.ref.add
  - kind: Namespace
    type: dev.knative.apiserver.ref.delete
  name: default-budget
  namespaced: true
  namespaces: null
  resources:
  - apiVersion: apps/v1
    group: apps
    kind: Deployment
    namespaced: true
    plural: deployments
    selector:
      matchExpressions:
      - key: $(CLUSTERFN_PARAM_SELECTOR)
        operator: Exists
  - apiVersion: policy/v1
    group: policy
    kind: PodDisruptionBudget
    namespaced: true
    plural: poddisruptionbudgets
  - apiVersion: policy/v1
    group: policy
    kind: PodDisruptionBudget
    namespaced: true
    plural: poddisruptionbudgets
    selector:
      matchLabels:
        clusterfn.dev/function: default-budget
  - apiVersion: apps/v1
    group: apps
    kind: StatefulSet
    namespaced: true
    plural: statefulsets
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
