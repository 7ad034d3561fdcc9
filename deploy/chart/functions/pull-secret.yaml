# Rendered by clusterfn manifests, which replaces edits. Checksum: 4a323e41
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
      resources:
      - serviceaccounts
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
      - $(CLUSTERFN_NAMESPACE)-pull-secret
      - $(CLUSTERFN_NAMESPACE)-pull-secret-source
      - $(CLUSTERFN_NAMESPACE)-pull-secret-doctor
      resources:
      - roles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-pull-secret
      - $(CLUSTERFN_NAMESPACE)-pull-secret-source
      - $(CLUSTERFN_NAMESPACE)-pull-secret-doctor
      resources:
      - rolebindings
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-pull-secret
      - $(CLUSTERFN_NAMESPACE)-pull-secret-source
      - $(CLUSTERFN_NAMESPACE)-pull-secret-doctor
      resources:
      - clusterroles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-pull-secret
      - $(CLUSTERFN_NAMESPACE)-pull-secret-source
      - $(CLUSTERFN_NAMESPACE)-pull-secret-doctor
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
      - pull-secret-state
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
      resources:
      - serviceaccounts
      verbs:
      - get
      - list
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-pull-secret
      - $(CLUSTERFN_NAMESPACE)-pull-secret-source
      - $(CLUSTERFN_NAMESPACE)-pull-secret-doctor
      resources:
      - roles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-pull-secret
      - $(CLUSTERFN_NAMESPACE)-pull-secret-source
      - $(CLUSTERFN_NAMESPACE)-pull-secret-doctor
      resources:
      - rolebindings
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-pull-secret
      - $(CLUSTERFN_NAMESPACE)-pull-secret-source
      - $(CLUSTERFN_NAMESPACE)-pull-secret-doctor
      resources:
      - clusterroles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-pull-secret
      - $(CLUSTERFN_NAMESPACE)-pull-secret-source
      - $(CLUSTERFN_NAMESPACE)-pull-secret-doctor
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
      - pull-secret-state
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
  catalog-pull-secret.fn.yaml: |
    # The source's owner offers it with the label clusterfn.dev/pull-secret=true, and a namespace asks with the same.
    function: pull-secret
    summary: Gives labelled namespaces a registry's pull Secret, and has their ServiceAccounts use it
    params:
      selector: {default: clusterfn.dev/pull-secret=true, about: The labels of a namespace that gets the Secret}
      name: {default: regcred, about: The name of the Secret and of its copies}
      from: {default: "${ownNamespace}", about: The namespace of the Secret}
      accounts: {default: [default], about: "The ServiceAccounts that use it, or * for all"}
      adopt: {default: false, about: Whether to take over a Secret of that name that something else has made}
    for:
    - {apiVersion: v1, kind: Namespace, selector: "${params.selector}"}
    - {apiVersion: v1, kind: ServiceAccount}
    read:
      source: {apiVersion: v1, kind: Secret, namespace: "${params.from}", name: "${params.name}", optional: true}
      copy: {apiVersion: v1, kind: Secret, name: "${params.name}", optional: true}
    let:
      offered: ${source != null && selects('clusterfn.dev/pull-secret=true', source.metadata.labels)}
      chosen: ${object.metadata.name in params.accounts || '*' in params.accounts}
      wanted: ${chosen && copy != null && selects('clusterfn.dev/function=pull-secret', copy.metadata.labels)}
      added: ${object.metadata.annotations[?'clusterfn.dev/pull-secret']}
      usesIt: ${object.?imagePullSecrets.orValue([]).exists(s, s.?name.orValue('') == params.name)}
    when: ${object.kind == 'ServiceAccount' || object.metadata.name != params.from}
    hold:
    - if: ${object.kind == 'Namespace' && !offered}
      reason: NotOffered
      message: Create the Secret ${params.from}/${params.name}, with the label clusterfn.dev/pull-secret=true
    children:
    - when: ${object.kind == 'Namespace'}
      adopt: ${params.adopt}
      apiVersion: v1
      kind: Secret
      metadata: {name: "${params.name}"}
      type: ${source.?type}
      data: ${source.?data}
    patch: # The annotation names the entry that was added here, so that no other is ever removed.
      when: ${object.kind == 'ServiceAccount'}
      metadata: {annotations: {clusterfn.dev/pull-secret: "${!wanted ? null : usesIt ? added : optional.of(params.name)}"}}
      imagePullSecrets:
        $add: "${wanted ? [{'name': params.name}] : []}"
        $remove: "${added.hasValue() ? [{'name': added.value()}] : []}"
fixed:
  CLUSTERFN_FUNCTION_FILE: catalog-pull-secret.fn.yaml
  CLUSTERFN_KINDS: ""
  CLUSTERFN_WATCH_NAMESPACES: ""
group: catalog
hasCRDs: false
image: yaml-function
names:
  CLUSTERFN_PARAM_NAME: regcred
objects: null
pingHash: "4225530781"
places:
  CLUSTERFN_PARAM_FROM:
    default: $(CLUSTERFN_NAMESPACE)
    several: false
rules:
  knative:
    "":
    - apiGroups:
      - ""
      resourceNames:
      - $(CLUSTERFN_PARAM_NAME)
      resources:
      - secrets
      verbs:
      - delete
      - get
      - list
      - patch
      - watch
    - apiGroups:
      - ""
      resources:
      - serviceaccounts
      verbs:
      - get
      - list
      - patch
      - watch
    - apiGroups:
      - ""
      resources:
      - namespaces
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
    - apiGroups:
      - ""
      resources:
      - namespaces/finalizers
      verbs:
      - update
    - apiGroups:
      - ""
      resources:
      - events
      verbs:
      - create
      - get
    default:
    - apiGroups:
      - ""
      resources:
      - events
      verbs:
      - create
      - get
    $(CLUSTERFN_PARAM_FROM):
    - apiGroups:
      - ""
      resourceNames:
      - $(CLUSTERFN_PARAM_NAME)
      resources:
      - secrets
      verbs:
      - get
    $(CLUSTERFN_NAMESPACE):
    - apiGroups:
      - ""
      resourceNames:
      - pull-secret-state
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
      resourceNames:
      - $(CLUSTERFN_PARAM_NAME)
      resources:
      - secrets
      verbs:
      - delete
      - get
      - list
      - patch
      - watch
    - apiGroups:
      - ""
      resources:
      - serviceaccounts
      verbs:
      - get
      - list
      - patch
      - watch
    - apiGroups:
      - ""
      resources:
      - namespaces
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
    - apiGroups:
      - ""
      resources:
      - namespaces/finalizers
      verbs:
      - update
    - apiGroups:
      - ""
      resources:
      - events
      verbs:
      - create
      - get
    default:
    - apiGroups:
      - ""
      resources:
      - events
      verbs:
      - create
      - get
    $(CLUSTERFN_PARAM_FROM):
    - apiGroups:
      - ""
      resourceNames:
      - $(CLUSTERFN_PARAM_NAME)
      resources:
      - secrets
      verbs:
      - get
    $(CLUSTERFN_NAMESPACE):
    - apiGroups:
      - ""
      resourceNames:
      - pull-secret-state
      resources:
      - configmaps
      verbs:
      - create
      - get
      - list
      - patch
      - watch
selectors:
  CLUSTERFN_PARAM_SELECTOR: clusterfn.dev/pull-secret=true
settings:
  CLUSTERFN_FUNCTION_FILE: catalog-pull-secret.fn.yaml
sources:
- canPool: true
  hasSecrets: true
  matches:
  - kind: Secret
    name: $(CLUSTERFN_PARAM_NAME)
  - kind: ServiceAccount
  - kind: Namespace
  - kind: Namespace
    type: dev.knative.apiserver.ref.add
  - kind: Namespace
    type: dev.knative.apiserver.ref.delete
  name: pull-secret
  namespaced: true
  namespaces: null
  resources:
  - apiVersion: v1
    group: ""
    kind: Secret
    namespaced: true
    plural: secrets
  - apiVersion: v1
    group: ""
    kind: ServiceAccount
    namespaced: true
    plural: serviceaccounts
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
