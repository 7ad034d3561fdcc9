# Rendered by clusterfn manifests, which replaces edits. Checksum: 76f835c8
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
      - $(CLUSTERFN_NAMESPACE)-off-hours
      - $(CLUSTERFN_NAMESPACE)-off-hours-source
      - $(CLUSTERFN_NAMESPACE)-off-hours-doctor
      resources:
      - roles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-off-hours
      - $(CLUSTERFN_NAMESPACE)-off-hours-source
      - $(CLUSTERFN_NAMESPACE)-off-hours-doctor
      resources:
      - rolebindings
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-off-hours
      - $(CLUSTERFN_NAMESPACE)-off-hours-source
      - $(CLUSTERFN_NAMESPACE)-off-hours-doctor
      resources:
      - clusterroles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-off-hours
      - $(CLUSTERFN_NAMESPACE)-off-hours-source
      - $(CLUSTERFN_NAMESPACE)-off-hours-doctor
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
      - off-hours-state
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
      - apps
      resources:
      - statefulsets
      verbs:
      - get
      - list
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-off-hours
      - $(CLUSTERFN_NAMESPACE)-off-hours-source
      - $(CLUSTERFN_NAMESPACE)-off-hours-doctor
      resources:
      - roles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-off-hours
      - $(CLUSTERFN_NAMESPACE)-off-hours-source
      - $(CLUSTERFN_NAMESPACE)-off-hours-doctor
      resources:
      - rolebindings
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-off-hours
      - $(CLUSTERFN_NAMESPACE)-off-hours-source
      - $(CLUSTERFN_NAMESPACE)-off-hours-doctor
      resources:
      - clusterroles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-off-hours
      - $(CLUSTERFN_NAMESPACE)-off-hours-source
      - $(CLUSTERFN_NAMESPACE)-off-hours-doctor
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
      - off-hours-state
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
  catalog-off-hours.fn.yaml: |
    # It looks at every workload, so that one whose label is removed at night gets its replicas back.
    function: off-hours
    summary: Scales labelled workloads to zero outside working hours, and back to what they were
    params:
      selector: {default: clusterfn.dev/off-hours=true, about: The labels of a workload that is scaled down}
      hours: {default: Mon-Fri 07:00-20:00 UTC, about: "When it runs, unless clusterfn.dev/working-hours on it says"}
    for:
    - {apiVersion: apps/v1, kind: Deployment}
    - {apiVersion: apps/v1, kind: StatefulSet}
    let:
      asked: ${selects(params.selector, object.metadata.labels)}
      hours: ${object.metadata.annotations[?'clusterfn.dev/working-hours'].orValue(params.hours)}
      runs: ${!asked || within(hours)}
      replicas: ${object.spec.?replicas.orValue(1)}
      # This is a label, since kubectl rollout undo replaces a Deployment's annotations.
      before: ${int(object.metadata.labels[?'clusterfn.dev/replicas-before'].orValue('0'))}
      # One that is scaled up at night, by a person or a sync, goes down again and wakes with the larger number.
      usual: ${[before, replicas].max()}
    when: ${asked || 'clusterfn.dev/replicas-before' in object.metadata.labels}
    hold:
    - if: ${!runs && object.metadata.namespace.matches('^(kube|knative|openshift)-|^clusterfn$')}
      reason: SystemNamespace
      message: The cluster may need it to wake the others, so it runs on. Change its labels, or the selector
    - if: ${!runs && object.spec.?persistentVolumeClaimRetentionPolicy.whenScaled.orValue('') == 'Delete'}
      reason: WouldDeleteVolumes
      message: Scaling it down would delete its volumes, so it runs on. Set whenScaled to Retain, or remove the label
    patch:
      metadata:
        labels:
          clusterfn.dev/replicas-before: "${runs || usual == 0 ? null : string(usual)}"
      spec:
        replicas: "${!runs ? 0 : replicas == 0 ? before : replicas}"
fixed:
  CLUSTERFN_FUNCTION_FILE: catalog-off-hours.fn.yaml
  CLUSTERFN_KINDS: ""
  CLUSTERFN_WATCH_NAMESPACES: ""
group: catalog
hasCRDs: false
image: yaml-function
names: {}
objects: null
pingHash: "1815860800"
places: {}
rules:
  knative:
    "":
    - apiGroups:
      - apps
      resources:
      - deployments
      verbs:
      - get
      - list
      - patch
      - watch
    - apiGroups:
      - apps
      resources:
      - statefulsets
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
    $(CLUSTERFN_NAMESPACE):
    - apiGroups:
      - ""
      resourceNames:
      - off-hours-state
      resources:
      - configmaps
      verbs:
      - create
      - get
      - patch
  standalone:
    "":
    - apiGroups:
      - apps
      resources:
      - deployments
      verbs:
      - get
      - list
      - patch
      - watch
    - apiGroups:
      - apps
      resources:
      - statefulsets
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
    $(CLUSTERFN_NAMESPACE):
    - apiGroups:
      - ""
      resourceNames:
      - off-hours-state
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
  CLUSTERFN_FUNCTION_FILE: catalog-off-hours.fn.yaml
sources:
- canPool: true
  hasSecrets: false
  matches:
  - kind: Deployment
  - kind: StatefulSet
  - kind: Namespace
    type: dev.knative.apiserver.ref.add
  - kind: Namespace
    type: dev.knative.apiserver.ref.delete
  name: off-hours
  namespaced: true
  namespaces: null
  resources:
  - apiVersion: apps/v1
    group: apps
    kind: Deployment
    namespaced: true
    plural: deployments
  - apiVersion: apps/v1
    group: apps
    kind: StatefulSet
    namespaced: true
    plural: statefulsets
  - apiVersion: v1
    group: ""
    kind: Namespace
    namespaced: false
    plural: namespaces
  withObject: false
sourcesAtHome: {}
