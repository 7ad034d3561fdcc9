# Rendered by clusterfn manifests, which replaces edits. Checksum: 7c96da87
canShare: true
doctorRules:
  knative:
    "":
    - apiGroups:
      - ""
      resources:
      - configmaps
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
      - apps
      resources:
      - statefulsets
      verbs:
      - get
      - list
    - apiGroups:
      - apps
      resources:
      - daemonsets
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
      - $(CLUSTERFN_NAMESPACE)-restart-on-change
      - $(CLUSTERFN_NAMESPACE)-restart-on-change-source
      - $(CLUSTERFN_NAMESPACE)-restart-on-change-doctor
      resources:
      - roles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-restart-on-change
      - $(CLUSTERFN_NAMESPACE)-restart-on-change-source
      - $(CLUSTERFN_NAMESPACE)-restart-on-change-doctor
      resources:
      - rolebindings
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-restart-on-change
      - $(CLUSTERFN_NAMESPACE)-restart-on-change-source
      - $(CLUSTERFN_NAMESPACE)-restart-on-change-doctor
      resources:
      - clusterroles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-restart-on-change
      - $(CLUSTERFN_NAMESPACE)-restart-on-change-source
      - $(CLUSTERFN_NAMESPACE)-restart-on-change-doctor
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
      - restart-on-change-state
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
      - configmaps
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
      - apps
      resources:
      - daemonsets
      verbs:
      - get
      - list
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-restart-on-change
      - $(CLUSTERFN_NAMESPACE)-restart-on-change-source
      - $(CLUSTERFN_NAMESPACE)-restart-on-change-doctor
      resources:
      - roles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-restart-on-change
      - $(CLUSTERFN_NAMESPACE)-restart-on-change-source
      - $(CLUSTERFN_NAMESPACE)-restart-on-change-doctor
      resources:
      - rolebindings
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-restart-on-change
      - $(CLUSTERFN_NAMESPACE)-restart-on-change-source
      - $(CLUSTERFN_NAMESPACE)-restart-on-change-doctor
      resources:
      - clusterroles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-restart-on-change
      - $(CLUSTERFN_NAMESPACE)-restart-on-change-source
      - $(CLUSTERFN_NAMESPACE)-restart-on-change-doctor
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
      - restart-on-change-state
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
files:
  catalog-restart-on-change.fn.yaml: |
    # Only the keys that a pod reads count. An object that is deleted restarts nothing, since new pods could not start.
    function: restart-on-change
    summary: Restarts a labelled workload when a ConfigMap or a Secret that it uses changes
    params:
      selector: {default: clusterfn.dev/restart-on-change=true, about: The labels of a workload that is restarted}
    for:
    - {apiVersion: apps/v1, kind: Deployment, selector: "${params.selector}"}
    - {apiVersion: apps/v1, kind: StatefulSet, selector: "${params.selector}"}
    - {apiVersion: apps/v1, kind: DaemonSet, selector: "${params.selector}"}
    read:
      configMaps: {apiVersion: v1, kind: ConfigMap, names: "${configMapsOf(pod)}", optional: true}
      secrets: {apiVersion: v1, kind: Secret, names: "${secretsOf(pod)}", optional: true}
    let:
      pod: ${object.spec.template.spec}
      ignored: ${object.metadata.annotations[?'clusterfn.dev/restart-ignores'].orValue('').split(',').map(n, n.trim())}
      watched: ${(configMaps + secrets).filter(o, !(o.metadata.name in ignored))}
    lastChange:
      config: ${dataUsedBy(pod, watched)}
    patch:
      spec:
        template:
          metadata:
            annotations:
              clusterfn.dev/config-changed-at: ${lastChange.config}
    maxRemovals: unlimited # It removes only its own records.
fixed:
  CLUSTERFN_FUNCTION_FILE: catalog-restart-on-change.fn.yaml
  CLUSTERFN_KINDS: ""
  CLUSTERFN_WATCH_NAMESPACES: ""
group: catalog
hasCRDs: false
image: yaml-function
names: {}
objects: null
pingHash: "680869265"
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
      - ""
      resources:
      - configmaps
      verbs:
      - get
    - apiGroups:
      - ""
      resources:
      - secrets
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
      - statefulsets
      verbs:
      - get
      - list
      - patch
      - watch
    - apiGroups:
      - apps
      resources:
      - daemonsets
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
    - apiGroups:
      - apps
      resources:
      - deployments/finalizers
      verbs:
      - update
    - apiGroups:
      - apps
      resources:
      - statefulsets/finalizers
      verbs:
      - update
    - apiGroups:
      - apps
      resources:
      - daemonsets/finalizers
      verbs:
      - update
    $(CLUSTERFN_NAMESPACE):
    - apiGroups:
      - ""
      resourceNames:
      - restart-on-change-state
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
      - ""
      resources:
      - configmaps
      verbs:
      - get
      - list
      - watch
    - apiGroups:
      - ""
      resources:
      - secrets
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
      - statefulsets
      verbs:
      - get
      - list
      - patch
      - watch
    - apiGroups:
      - apps
      resources:
      - daemonsets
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
    - apiGroups:
      - apps
      resources:
      - deployments/finalizers
      verbs:
      - update
    - apiGroups:
      - apps
      resources:
      - statefulsets/finalizers
      verbs:
      - update
    - apiGroups:
      - apps
      resources:
      - daemonsets/finalizers
      verbs:
      - update
    $(CLUSTERFN_NAMESPACE):
    - apiGroups:
      - ""
      resourceNames:
      - restart-on-change-state
      resources:
      - configmaps
      verbs:
      - create
      - get
      - list
      - patch
      - watch
selectors:
  CLUSTERFN_PARAM_SELECTOR: clusterfn.dev/restart-on-change=true
settings:
  CLUSTERFN_FUNCTION_FILE: catalog-restart-on-change.fn.yaml
sources:
- canPool: true
  hasSecrets: true
  matches:
  - kind: Deployment
  - kind: ConfigMap
  - kind: Secret
  - kind: Secret
  - kind: StatefulSet
  - kind: DaemonSet
  - kind: Namespace
    type: dev.knative.apiserver.ref.add
  - kind: Namespace
    type: dev.knative.apiserver.ref.delete
  name: restart-on-change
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
  - apiVersion: v1
    group: ""
    kind: ConfigMap
    namespaced: true
    plural: configmaps
    selector:
      matchExpressions:
      - key: clusterfn.dev/state
        operator: DoesNotExist
  - apiVersion: v1
    group: ""
    kind: Secret
    namespaced: true
    plural: secrets
  - apiVersion: v1
    group: ""
    kind: Secret
    namespaced: true
    plural: secrets
    selector:
      matchLabels:
        clusterfn.dev/function: restart-on-change
  - apiVersion: apps/v1
    group: apps
    kind: StatefulSet
    namespaced: true
    plural: statefulsets
    selector:
      matchExpressions:
      - key: $(CLUSTERFN_PARAM_SELECTOR)
        operator: Exists
  - apiVersion: apps/v1
    group: apps
    kind: DaemonSet
    namespaced: true
    plural: daemonsets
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
