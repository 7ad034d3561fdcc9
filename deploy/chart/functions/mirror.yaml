# Rendered by clusterfn manifests, which replaces edits. Checksum: 227a8795
canShare: true
doctorRules:
  knative:
    "":
    - apiGroups:
      - ""
      resources:
      - namespaces
      verbs:
      - list
    - apiGroups:
      - ""
      resources:
      - configmaps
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
      - $(CLUSTERFN_NAMESPACE)-mirror
      - $(CLUSTERFN_NAMESPACE)-mirror-source
      - $(CLUSTERFN_NAMESPACE)-mirror-doctor
      resources:
      - roles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-mirror
      - $(CLUSTERFN_NAMESPACE)-mirror-source
      - $(CLUSTERFN_NAMESPACE)-mirror-doctor
      resources:
      - rolebindings
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-mirror
      - $(CLUSTERFN_NAMESPACE)-mirror-source
      - $(CLUSTERFN_NAMESPACE)-mirror-doctor
      resources:
      - clusterroles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-mirror
      - $(CLUSTERFN_NAMESPACE)-mirror-source
      - $(CLUSTERFN_NAMESPACE)-mirror-doctor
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
    $(CLUSTERFN_PARAM_FROM):
    - apiGroups:
      - ""
      resources:
      - configmaps
      verbs:
      - get
      - list
    $(CLUSTERFN_NAMESPACE):
    - apiGroups:
      - ""
      resourceNames:
      - mirror-state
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
      - list
    - apiGroups:
      - ""
      resources:
      - configmaps
      verbs:
      - get
      - list
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-mirror
      - $(CLUSTERFN_NAMESPACE)-mirror-source
      - $(CLUSTERFN_NAMESPACE)-mirror-doctor
      resources:
      - roles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-mirror
      - $(CLUSTERFN_NAMESPACE)-mirror-source
      - $(CLUSTERFN_NAMESPACE)-mirror-doctor
      resources:
      - rolebindings
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-mirror
      - $(CLUSTERFN_NAMESPACE)-mirror-source
      - $(CLUSTERFN_NAMESPACE)-mirror-doctor
      resources:
      - clusterroles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-mirror
      - $(CLUSTERFN_NAMESPACE)-mirror-source
      - $(CLUSTERFN_NAMESPACE)-mirror-doctor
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
    $(CLUSTERFN_PARAM_FROM):
    - apiGroups:
      - ""
      resources:
      - configmaps
      verbs:
      - get
      - list
    $(CLUSTERFN_NAMESPACE):
    - apiGroups:
      - ""
      resourceNames:
      - mirror-state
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
  catalog-mirror.fn.yaml: |
    # A source names who may have it, in the annotation clusterfn.dev/mirror-to: namespaces with commas, as in shop,team-*
    # In clusterfn.dev/mirror-to-labels, it can give a selector of namespaces. With both, a namespace must meet both.
    function: mirror
    summary: Copies Secrets and ConfigMaps to the namespaces that they name
    params:
      selector: {default: clusterfn.dev/mirror=true, about: The labels of a source}
      from: {default: ["${ownNamespace}"], about: The namespaces of the sources. Their owners can write to all others}
    for:
    - {apiVersion: v1, kind: Secret, selector: "${params.selector}", namespaces: "${params.from}"}
    - {apiVersion: v1, kind: ConfigMap, selector: "${params.selector}", namespaces: "${params.from}"}
    read:
      all: {apiVersion: v1, kind: Namespace, selector: {}}
    let:
      to: ${object.metadata.annotations[?'clusterfn.dev/mirror-to']}
      toLabels: ${object.metadata.annotations[?'clusterfn.dev/mirror-to-labels']}
      names: ${to.orValue('*').split(',').map(name, name.trim())}
      patterns: ${names.filter(name, name.contains('*')).map(name, '^' + name.replace('*', '.*') + '$')}
      named: ${all.filter(n, n.metadata.name in names || patterns.exists(p, n.metadata.name.matches(p)))}
      chosen: ${named.filter(n, selects(toLabels.orValue({}), n.metadata.labels))}
      targets: ${chosen.map(n, n.metadata.name).filter(name, name != object.metadata.namespace)}
      adopts: ${object.metadata.annotations[?'clusterfn.dev/mirror-adopt'].orValue('') == 'true'}
      ours: ${object.metadata.annotations.filter(key, key.startsWith('clusterfn.dev/mirror'))}
    hold:
    - if: ${!to.hasValue() && !toLabels.hasValue() || !names.all(name, name.matches('^[-a-z0-9*]+$'))}
      reason: BadTargets
      message: Name namespaces in the annotation clusterfn.dev/mirror-to, with commas and *, as in shop,team-*
    - if: ${ours.exists(k, !k.matches('/mirror-(to|to-labels|adopt)$') || object.metadata.annotations[k].trim() == '')}
      reason: BadAnnotation
      message: An annotation is empty or misspelt. There are clusterfn.dev/mirror-to, mirror-to-labels and mirror-adopt
    crossNamespaces: ['*']
    children:
    - {when: "${object.kind == 'Secret'}", forEach: {target: "${targets}"}, adopt: "${adopts}",
       apiVersion: v1, kind: Secret, metadata: {name: "${object.metadata.name}", namespace: "${target}"},
       type: "${object.?type}", data: "${object.?data}"}
    - {when: "${object.kind == 'ConfigMap'}", forEach: {target: "${targets}"}, adopt: "${adopts}",
       apiVersion: v1, kind: ConfigMap, metadata: {name: "${object.metadata.name}", namespace: "${target}"},
       data: "${object.?data}", binaryData: "${object.?binaryData}"}
fixed:
  CLUSTERFN_FUNCTION_FILE: catalog-mirror.fn.yaml
  CLUSTERFN_KINDS: ""
  CLUSTERFN_WATCH_NAMESPACES: ""
group: catalog
hasCRDs: false
image: yaml-function
names: {}
objects: null
pingHash: "1537678154"
places:
  CLUSTERFN_PARAM_FROM:
    default: $(CLUSTERFN_NAMESPACE)
    several: true
rules:
  knative:
    "":
    - apiGroups:
      - ""
      resources:
      - namespaces
      verbs:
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
      - ""
      resources:
      - configmaps
      verbs:
      - create
      - delete
      - get
      - list
      - patch
      - watch
    $(CLUSTERFN_PARAM_FROM):
    - apiGroups:
      - ""
      resources:
      - secrets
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
      - ""
      resources:
      - secrets/finalizers
      verbs:
      - update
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
      - configmaps/finalizers
      verbs:
      - update
    $(CLUSTERFN_NAMESPACE):
    - apiGroups:
      - ""
      resourceNames:
      - mirror-state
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
      - ""
      resources:
      - configmaps
      verbs:
      - create
      - delete
      - get
      - list
      - patch
      - watch
    $(CLUSTERFN_PARAM_FROM):
    - apiGroups:
      - ""
      resources:
      - secrets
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
      - ""
      resources:
      - secrets/finalizers
      verbs:
      - update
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
      - configmaps/finalizers
      verbs:
      - update
    $(CLUSTERFN_NAMESPACE):
    - apiGroups:
      - ""
      resourceNames:
      - mirror-state
      resources:
      - configmaps
      verbs:
      - create
      - get
      - list
      - patch
      - watch
selectors:
  CLUSTERFN_PARAM_SELECTOR: clusterfn.dev/mirror=true
settings:
  CLUSTERFN_FUNCTION_FILE: catalog-mirror.fn.yaml
sources:
- canPool: true
  hasSecrets: true
  matches:
  - kind: Secret
    namespace: $(CLUSTERFN_PARAM_FROM)
  - kind: ConfigMap
    namespace: $(CLUSTERFN_PARAM_FROM)
  - kind: Namespace
  name: mirror
  namespaced: true
  namespaces:
  - $(CLUSTERFN_PARAM_FROM)
  resources:
  - apiVersion: v1
    group: ""
    kind: Secret
    namespaced: true
    plural: secrets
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
      - key: $(CLUSTERFN_PARAM_SELECTOR)
        operator: Exists
  - apiVersion: v1
    group: ""
    kind: Namespace
    namespaced: false
    plural: namespaces
  withObject: false
- canPool: true
  hasSecrets: true
  matches:
  - kind: Secret
  - kind: ConfigMap
  - kind: Namespace
    type: dev.knative.apiserver.ref.add
  - kind: Namespace
    type: dev.knative.apiserver.ref.delete
  name: mirror-secrets
  namespaced: true
  namespaces: null
  resources:
  - apiVersion: v1
    group: ""
    kind: Secret
    namespaced: true
    plural: secrets
    selector:
      matchLabels:
        clusterfn.dev/function: mirror
  - apiVersion: v1
    group: ""
    kind: ConfigMap
    namespaced: true
    plural: configmaps
    selector:
      matchExpressions:
      - key: clusterfn.dev/state
        operator: DoesNotExist
      matchLabels:
        clusterfn.dev/function: mirror
  - apiVersion: v1
    group: ""
    kind: Namespace
    namespaced: false
    plural: namespaces
  withObject: false
sourcesAtHome: {}
