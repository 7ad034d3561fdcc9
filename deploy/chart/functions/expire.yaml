# Rendered by clusterfn manifests, which replaces edits. Checksum: 1b35abf0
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
      - pods
      verbs:
      - get
      - list
    - apiGroups:
      - ""
      resources:
      - services
      verbs:
      - get
      - list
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
      - batch
      resources:
      - jobs
      verbs:
      - get
      - list
    - apiGroups:
      - batch
      resources:
      - cronjobs
      verbs:
      - get
      - list
    - apiGroups:
      - networking.k8s.io
      resources:
      - ingresses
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
      - $(CLUSTERFN_NAMESPACE)-expire
      - $(CLUSTERFN_NAMESPACE)-expire-source
      - $(CLUSTERFN_NAMESPACE)-expire-doctor
      resources:
      - roles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-expire
      - $(CLUSTERFN_NAMESPACE)-expire-source
      - $(CLUSTERFN_NAMESPACE)-expire-doctor
      resources:
      - rolebindings
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-expire
      - $(CLUSTERFN_NAMESPACE)-expire-source
      - $(CLUSTERFN_NAMESPACE)-expire-doctor
      resources:
      - clusterroles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-expire
      - $(CLUSTERFN_NAMESPACE)-expire-source
      - $(CLUSTERFN_NAMESPACE)-expire-doctor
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
      - expire-state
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
      - pods
      verbs:
      - get
      - list
    - apiGroups:
      - ""
      resources:
      - services
      verbs:
      - get
      - list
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
      - batch
      resources:
      - jobs
      verbs:
      - get
      - list
    - apiGroups:
      - batch
      resources:
      - cronjobs
      verbs:
      - get
      - list
    - apiGroups:
      - networking.k8s.io
      resources:
      - ingresses
      verbs:
      - get
      - list
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-expire
      - $(CLUSTERFN_NAMESPACE)-expire-source
      - $(CLUSTERFN_NAMESPACE)-expire-doctor
      resources:
      - roles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-expire
      - $(CLUSTERFN_NAMESPACE)-expire-source
      - $(CLUSTERFN_NAMESPACE)-expire-doctor
      resources:
      - rolebindings
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-expire
      - $(CLUSTERFN_NAMESPACE)-expire-source
      - $(CLUSTERFN_NAMESPACE)-expire-doctor
      resources:
      - clusterroles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-expire
      - $(CLUSTERFN_NAMESPACE)-expire-source
      - $(CLUSTERFN_NAMESPACE)-expire-doctor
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
      - expire-state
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
  catalog-expire.fn.yaml: |
    # The label's value is a time to live from the object's creation, such as 90m, 12h, 7d or 2w, or a date in UTC.
    function: expire
    summary: Deletes a labelled object once its time to live is up, or on a date
    params:
      selector: {default: "clusterfn.dev/expire,clusterfn.dev/expire!=never", about: The labels of an object that expires}
      ttl: {default: never, about: The time to live of a selected object that lacks the label clusterfn.dev/expire}
    for:
    - {apiVersion: v1, kind: Namespace, selector: "${params.selector}"}
    - {apiVersion: v1, kind: Pod, selector: "${params.selector}"}
    - {apiVersion: v1, kind: Service, selector: "${params.selector}"}
    - {apiVersion: v1, kind: ConfigMap, selector: "${params.selector}"}
    - {apiVersion: v1, kind: Secret, selector: "${params.selector}"}
    - {apiVersion: apps/v1, kind: Deployment, selector: "${params.selector}"}
    - {apiVersion: apps/v1, kind: StatefulSet, selector: "${params.selector}"}
    - {apiVersion: batch/v1, kind: Job, selector: "${params.selector}"}
    - {apiVersion: batch/v1, kind: CronJob, selector: "${params.selector}"}
    - {apiVersion: networking.k8s.io/v1, kind: Ingress, selector: "${params.selector}"}
    let:
      ttl: ${object.metadata.labels[?'clusterfn.dev/expire'].orValue(params.ttl)}
      isDate: ${ttl.matches('^2[0-9]{3}-[0-9]{2}-[0-9]{2}$')}
      created: ${timestamp(object.metadata.creationTimestamp)}
      due: "${isDate ? timestamp(ttl + 'T00:00:00Z') : created + duration(ttl)}"
      # A controller copies labels to what it makes, and would only make that again.
      controlled: ${object.metadata.?ownerReferences.orValue([]).exists(o, o.?controller.orValue(false))}
    when: ${ttl != 'never' && !controlled}
    hold:
    - if: ${!isDate && !ttl.matches('^([0-9]{1,4}[wdhms]){1,3}$')}
      reason: BadTimeToLive
      message: Its time is "${ttl}", so it stays. Write 90m, 12h, 7d, 2w, a date such as 2030-01-31, or never
    - if: ${due <= created}
      reason: ExpiredAtBirth
      message: Its time, ${ttl}, was up when it was made, so it stays. Correct the label, or delete it yourself
    delete:
      at: ${due}
    # A label on an old object can be due at once, so all but pods and Jobs get notice.
    holdsData: [Service, ConfigMap, Secret, Deployment, StatefulSet, CronJob, Ingress]
fixed:
  CLUSTERFN_FUNCTION_FILE: catalog-expire.fn.yaml
  CLUSTERFN_KINDS: ""
  CLUSTERFN_WATCH_NAMESPACES: ""
group: catalog
hasCRDs: false
image: yaml-function
names: {}
objects: null
pingHash: "749816532"
places: {}
rules:
  knative:
    "":
    - apiGroups:
      - ""
      resources:
      - namespaces
      verbs:
      - delete
      - get
      - list
      - patch
      - watch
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
      - ""
      resources:
      - services
      verbs:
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
      - delete
      - get
      - list
      - patch
      - watch
    - apiGroups:
      - ""
      resources:
      - secrets
      verbs:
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
      - delete
      - get
      - list
      - patch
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
      - batch
      resources:
      - cronjobs
      verbs:
      - delete
      - get
      - list
      - patch
      - watch
    - apiGroups:
      - networking.k8s.io
      resources:
      - ingresses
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
      - expire-state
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
      - delete
      - get
      - list
      - patch
      - watch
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
      - ""
      resources:
      - services
      verbs:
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
      - delete
      - get
      - list
      - patch
      - watch
    - apiGroups:
      - ""
      resources:
      - secrets
      verbs:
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
      - delete
      - get
      - list
      - patch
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
      - batch
      resources:
      - cronjobs
      verbs:
      - delete
      - get
      - list
      - patch
      - watch
    - apiGroups:
      - networking.k8s.io
      resources:
      - ingresses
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
      - expire-state
      resources:
      - configmaps
      verbs:
      - create
      - get
      - list
      - patch
      - watch
selectors:
  CLUSTERFN_PARAM_SELECTOR: clusterfn.dev/expire,clusterfn.dev/expire!=never
settings:
  CLUSTERFN_FUNCTION_FILE: catalog-expire.fn.yaml
sources:
- canPool: true
  hasSecrets: true
  matches:
  - kind: Pod
  - kind: Service
  - kind: ConfigMap
  - kind: Secret
  - kind: Deployment
  - kind: StatefulSet
  - kind: Job
  - kind: CronJob
  - kind: Ingress
  - kind: Namespace
  - kind: Namespace
    type: dev.knative.apiserver.ref.add
  - kind: Namespace
    type: dev.knative.apiserver.ref.delete
  name: expire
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
    kind: Service
    namespaced: true
    plural: services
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
    kind: Secret
    namespaced: true
    plural: secrets
    selector:
      matchExpressions:
      - key: $(CLUSTERFN_PARAM_SELECTOR)
        operator: Exists
  - apiVersion: apps/v1
    group: apps
    kind: Deployment
    namespaced: true
    plural: deployments
    selector:
      matchExpressions:
      - key: $(CLUSTERFN_PARAM_SELECTOR)
        operator: Exists
  - apiVersion: apps/v1
    group: apps
    kind: StatefulSet
    namespaced: true
    plural: statefulsets
    selector:
      matchExpressions:
      - key: $(CLUSTERFN_PARAM_SELECTOR)
        operator: Exists
  - apiVersion: batch/v1
    group: batch
    kind: Job
    namespaced: true
    plural: jobs
    selector:
      matchExpressions:
      - key: $(CLUSTERFN_PARAM_SELECTOR)
        operator: Exists
  - apiVersion: batch/v1
    group: batch
    kind: CronJob
    namespaced: true
    plural: cronjobs
    selector:
      matchExpressions:
      - key: $(CLUSTERFN_PARAM_SELECTOR)
        operator: Exists
  - apiVersion: networking.k8s.io/v1
    group: networking.k8s.io
    kind: Ingress
    namespaced: true
    plural: ingresses
    selector:
      matchExpressions:
      - key: $(CLUSTERFN_PARAM_SELECTOR)
        operator: Exists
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
