# Rendered by clusterfn manifests, which replaces edits. Checksum: d5c3fcf4
canShare: true
doctorRules:
  knative:
    "":
    - apiGroups:
      - apps
      resources:
      - deployments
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
      - batch
      resources:
      - jobs
      verbs:
      - get
      - list
    - apiGroups:
      - apps
      resources:
      - replicasets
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
      - $(CLUSTERFN_NAMESPACE)-clean-up
      - $(CLUSTERFN_NAMESPACE)-clean-up-source
      - $(CLUSTERFN_NAMESPACE)-clean-up-doctor
      resources:
      - roles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-clean-up
      - $(CLUSTERFN_NAMESPACE)-clean-up-source
      - $(CLUSTERFN_NAMESPACE)-clean-up-doctor
      resources:
      - rolebindings
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-clean-up
      - $(CLUSTERFN_NAMESPACE)-clean-up-source
      - $(CLUSTERFN_NAMESPACE)-clean-up-doctor
      resources:
      - clusterroles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-clean-up
      - $(CLUSTERFN_NAMESPACE)-clean-up-source
      - $(CLUSTERFN_NAMESPACE)-clean-up-doctor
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
      - clean-up-state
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
      - apps
      resources:
      - deployments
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
      - batch
      resources:
      - jobs
      verbs:
      - get
      - list
    - apiGroups:
      - apps
      resources:
      - replicasets
      verbs:
      - get
      - list
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-clean-up
      - $(CLUSTERFN_NAMESPACE)-clean-up-source
      - $(CLUSTERFN_NAMESPACE)-clean-up-doctor
      resources:
      - roles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-clean-up
      - $(CLUSTERFN_NAMESPACE)-clean-up-source
      - $(CLUSTERFN_NAMESPACE)-clean-up-doctor
      resources:
      - rolebindings
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-clean-up
      - $(CLUSTERFN_NAMESPACE)-clean-up-source
      - $(CLUSTERFN_NAMESPACE)-clean-up-doctor
      resources:
      - clusterroles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-clean-up
      - $(CLUSTERFN_NAMESPACE)-clean-up-source
      - $(CLUSTERFN_NAMESPACE)-clean-up-doctor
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
      - clean-up-state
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
  catalog-clean-up.fn.yaml: |
    # A pod or a Job that has an owner is left to that, and so is a Job with a time to live of its own.
    function: clean-up
    summary: Deletes labelled bare pods and Jobs that have finished, and empty ReplicaSets
    params:
      selector: {default: clusterfn.dev/clean-up=true, about: The labels of an object that is cleaned up}
      succeeded: {default: 1h, about: "How long a pod or a Job stays after it has succeeded, or never to keep it"}
      failed: {default: 1d, about: "How long a pod or a Job stays after it has failed, or never to keep it"}
      empty: {default: 30d, about: "How old an empty ReplicaSet must be, or never to keep it"}
    for:
    - {apiVersion: v1, kind: Pod, selector: "${params.selector}"}
    - {apiVersion: batch/v1, kind: Job, selector: "${params.selector}"}
    - {apiVersion: apps/v1, kind: ReplicaSet, selector: "${params.selector}"}
    read:
      deployment: {apiVersion: apps/v1, kind: Deployment, name: "${isSet ? owners[?0].name : ''}", optional: true}
    let:
      isSet: ${object.kind == 'ReplicaSet'}
      owners: ${object.metadata.?ownerReferences.orValue([])}
      conditions: ${object.?status.conditions.orValue([])}
      outcome: ${[?object.?status.phase] + conditions.filter(c, c.status == 'True').map(c, c.type)}
      finished: ${sets.intersects(outcome, ['Succeeded', 'Complete', 'Failed'])}
      stops: ${object.?status.containerStatuses.orValue([]).map(c, c.?state.terminated.finishedAt)}
      times: ${(stops + conditions.map(c, c.?lastTransitionTime)).unwrapOpt() + [object.metadata.creationTimestamp]}
      finishedAt: ${times.filter(t, t != null).map(t, timestamp(t)).max()}
      stay: "${isSet ? params.empty : 'Failed' in outcome ? params.failed : params.succeeded}"
      isDone: ${finished && owners == [] && !has(object.spec.ttlSecondsAfterFinished)}
      isEmpty: ${object.spec.?replicas.orValue(1) == 0 && object.?status.replicas.orValue(0) == 0}
      # A Deployment keeps its current ReplicaSet, and the one that kubectl rollout undo goes back to.
      key: deployment.kubernetes.io/revision
      isOld: ${int(object.metadata.annotations[key]) + 1 < int(deployment.metadata.annotations[key])}
      isSpare: ${owners == [] || owners[0].kind == 'Deployment' && deployment != null && isOld}
    when: "${stay != 'never' && (isSet ? isEmpty && isSpare : isDone)}"
    hold:
    - if: ${!stay.matches('^([0-9]+[wdhms])+$')}
      reason: BadTime
      message: The time that is set for it is "${stay}", so it stays. Set one such as 90m, 12h or 7d, or never
    delete:
      at: ${finishedAt + duration(stay)}
    holdsData: [ReplicaSet] # It may have been emptied only a moment ago, so it gets notice.
    maxRemovals: 100
fixed:
  CLUSTERFN_FUNCTION_FILE: catalog-clean-up.fn.yaml
  CLUSTERFN_KINDS: ""
  CLUSTERFN_WATCH_NAMESPACES: ""
group: catalog
hasCRDs: false
image: yaml-function
names: {}
objects: null
pingHash: "1645885368"
places: {}
rules:
  knative:
    "":
    - apiGroups:
      - ""
      resources:
      - pods
      verbs:
      - delete
      - get
      - list
      - watch
    - apiGroups:
      - apps
      resources:
      - deployments
      verbs:
      - get
    - apiGroups:
      - batch
      resources:
      - jobs
      verbs:
      - delete
      - get
      - list
      - watch
    - apiGroups:
      - apps
      resources:
      - replicasets
      verbs:
      - delete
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
      - ""
      resources:
      - pods/eviction
      verbs:
      - create
    $(CLUSTERFN_NAMESPACE):
    - apiGroups:
      - ""
      resourceNames:
      - clean-up-state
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
      - delete
      - get
      - list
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
      - batch
      resources:
      - jobs
      verbs:
      - delete
      - get
      - list
      - watch
    - apiGroups:
      - apps
      resources:
      - replicasets
      verbs:
      - delete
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
      - ""
      resources:
      - pods/eviction
      verbs:
      - create
    $(CLUSTERFN_NAMESPACE):
    - apiGroups:
      - ""
      resourceNames:
      - clean-up-state
      resources:
      - configmaps
      verbs:
      - create
      - get
      - list
      - patch
      - watch
selectors:
  CLUSTERFN_PARAM_SELECTOR: clusterfn.dev/clean-up=true
settings:
  CLUSTERFN_FUNCTION_FILE: catalog-clean-up.fn.yaml
sources:
- canPool: true
  hasSecrets: false
  matches:
  - kind: Pod
  - kind: Deployment
  - kind: Job
  - kind: ReplicaSet
  - kind: Namespace
    type: dev.knative.apiserver.ref.add
  - kind: Namespace
    type: dev.knative.apiserver.ref.delete
  name: clean-up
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
  - apiVersion: apps/v1
    group: apps
    kind: Deployment
    namespaced: true
    plural: deployments
  - apiVersion: batch/v1
    group: batch
    kind: Job
    namespaced: true
    plural: jobs
    selector:
      matchExpressions:
      - key: $(CLUSTERFN_PARAM_SELECTOR)
        operator: Exists
  - apiVersion: apps/v1
    group: apps
    kind: ReplicaSet
    namespaced: true
    plural: replicasets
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
