# Rendered by clusterfn manifests, which replaces edits. Checksum: fbd08350
canShare: true
doctorRules:
  knative:
    "":
    - apiGroups:
      - apps
      resourceNames:
      - cloudflow-operator
      resources:
      - deployments
      verbs:
      - list
    - apiGroups:
      - cloudflow.lightbend.com
      resources:
      - cloudflowapplications
      verbs:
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
      - $(CLUSTERFN_NAMESPACE)-cloudflow-app
      - $(CLUSTERFN_NAMESPACE)-cloudflow-app-source
      - $(CLUSTERFN_NAMESPACE)-cloudflow-app-doctor
      resources:
      - roles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-cloudflow-app
      - $(CLUSTERFN_NAMESPACE)-cloudflow-app-source
      - $(CLUSTERFN_NAMESPACE)-cloudflow-app-doctor
      resources:
      - rolebindings
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-cloudflow-app
      - $(CLUSTERFN_NAMESPACE)-cloudflow-app-source
      - $(CLUSTERFN_NAMESPACE)-cloudflow-app-doctor
      resources:
      - clusterroles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-cloudflow-app
      - $(CLUSTERFN_NAMESPACE)-cloudflow-app-source
      - $(CLUSTERFN_NAMESPACE)-cloudflow-app-doctor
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
    $(CLUSTERFN_APP_NAMESPACES):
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
      - replicasets
      verbs:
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
      - pods
      verbs:
      - get
      - list
    - apiGroups:
      - cloudflow.lightbend.com
      resources:
      - cloudflowapplications
      verbs:
      - get
      - list
    - apiGroups:
      - rbac.authorization.k8s.io
      resources:
      - roles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resources:
      - rolebindings
      verbs:
      - get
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
      - cloudflow-app-state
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
      resourceNames:
      - cloudflow-operator
      resources:
      - deployments
      verbs:
      - list
    - apiGroups:
      - cloudflow.lightbend.com
      resources:
      - cloudflowapplications
      verbs:
      - list
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-cloudflow-app
      - $(CLUSTERFN_NAMESPACE)-cloudflow-app-source
      - $(CLUSTERFN_NAMESPACE)-cloudflow-app-doctor
      resources:
      - roles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-cloudflow-app
      - $(CLUSTERFN_NAMESPACE)-cloudflow-app-source
      - $(CLUSTERFN_NAMESPACE)-cloudflow-app-doctor
      resources:
      - rolebindings
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-cloudflow-app
      - $(CLUSTERFN_NAMESPACE)-cloudflow-app-source
      - $(CLUSTERFN_NAMESPACE)-cloudflow-app-doctor
      resources:
      - clusterroles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-cloudflow-app
      - $(CLUSTERFN_NAMESPACE)-cloudflow-app-source
      - $(CLUSTERFN_NAMESPACE)-cloudflow-app-doctor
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
    $(CLUSTERFN_APP_NAMESPACES):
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
      - replicasets
      verbs:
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
      - pods
      verbs:
      - get
      - list
    - apiGroups:
      - cloudflow.lightbend.com
      resources:
      - cloudflowapplications
      verbs:
      - get
      - list
    - apiGroups:
      - rbac.authorization.k8s.io
      resources:
      - roles
      verbs:
      - get
      - list
    - apiGroups:
      - rbac.authorization.k8s.io
      resources:
      - rolebindings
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
    $(CLUSTERFN_NAMESPACE):
    - apiGroups:
      - ""
      resourceNames:
      - cloudflow-app-state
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
doctorSchedule: 3-59/10 * * * *
files: {}
fixed: {}
group: ""
hasCRDs: true
image: cloudflow-app
names: {}
objects:
- apiVersion: v1
  data:
    protocol-version: Nw==
  kind: Secret
  metadata:
    labels:
      cloudflow-protocol-version: cloudflow-protocol-version
    name: cloudflow-protocol-version
    namespace: $(CLUSTERFN_NAMESPACE)
pingHash: "3479436754"
places:
  CLUSTERFN_APP_NAMESPACES:
    default: default
    several: true
rules:
  knative:
    $(CLUSTERFN_APP_NAMESPACES):
    - apiGroups:
      - cloudflow.lightbend.com
      resources:
      - cloudflowapplications/status
      verbs:
      - patch
    - apiGroups:
      - apps
      resources:
      - deployments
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
      - replicasets
      verbs:
      - list
    - apiGroups:
      - ""
      resources:
      - services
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
      - get
      - list
      - patch
      - watch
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
      - pods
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
      - update
    - apiGroups:
      - cloudflow.lightbend.com
      resources:
      - cloudflowapplications
      verbs:
      - get
      - list
      - watch
    - apiGroups:
      - rbac.authorization.k8s.io
      resources:
      - roles
      verbs:
      - create
      - delete
      - get
      - patch
    - apiGroups:
      - rbac.authorization.k8s.io
      resources:
      - rolebindings
      verbs:
      - create
      - delete
      - get
      - patch
    - apiGroups:
      - cloudflow.lightbend.com
      resources:
      - cloudflowapplications/finalizers
      verbs:
      - update
    $(CLUSTERFN_NAMESPACE):
    - apiGroups:
      - ""
      resources:
      - secrets
      verbs:
      - get
    - apiGroups:
      - ""
      resourceNames:
      - cloudflow-app-state
      resources:
      - configmaps
      verbs:
      - create
      - get
      - patch
  standalone:
    $(CLUSTERFN_APP_NAMESPACES):
    - apiGroups:
      - cloudflow.lightbend.com
      resources:
      - cloudflowapplications/status
      verbs:
      - patch
    - apiGroups:
      - apps
      resources:
      - deployments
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
      - replicasets
      verbs:
      - list
    - apiGroups:
      - ""
      resources:
      - services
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
      - get
      - list
      - patch
      - watch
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
      - pods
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
      - update
    - apiGroups:
      - cloudflow.lightbend.com
      resources:
      - cloudflowapplications
      verbs:
      - get
      - list
      - watch
    - apiGroups:
      - rbac.authorization.k8s.io
      resources:
      - roles
      verbs:
      - create
      - delete
      - get
      - list
      - patch
      - watch
    - apiGroups:
      - rbac.authorization.k8s.io
      resources:
      - rolebindings
      verbs:
      - create
      - delete
      - get
      - list
      - patch
      - watch
    - apiGroups:
      - cloudflow.lightbend.com
      resources:
      - cloudflowapplications/finalizers
      verbs:
      - update
    $(CLUSTERFN_NAMESPACE):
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
      resourceNames:
      - cloudflow-app-state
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
  CLUSTERFN_AKKA_JAVA_OPTS: -XX:MaxRAMPercentage=50.0 -Djdk.nio.maxCachedBufferSize=1048576
  CLUSTERFN_AKKA_LIMITS_CPU: ""
  CLUSTERFN_AKKA_LIMITS_MEMORY: ""
  CLUSTERFN_AKKA_REQUESTS_CPU: "0.1"
  CLUSTERFN_AKKA_REQUESTS_MEMORY: 128M
  CLUSTERFN_APP_NAMESPACES: default
  CLUSTERFN_MODE: apply
sources:
- canPool: false
  hasSecrets: true
  matches:
  - kind: CloudflowApplication
    namespace: $(CLUSTERFN_APP_NAMESPACES)
  - kind: Secret
    namespace: $(CLUSTERFN_APP_NAMESPACES)
  - kind: ConfigMap
    namespace: $(CLUSTERFN_APP_NAMESPACES)
  - kind: Pod
    namespace: $(CLUSTERFN_APP_NAMESPACES)
  - kind: Deployment
    namespace: $(CLUSTERFN_APP_NAMESPACES)
  - kind: Service
    namespace: $(CLUSTERFN_APP_NAMESPACES)
  - kind: Role
    namespace: $(CLUSTERFN_APP_NAMESPACES)
  - kind: RoleBinding
    namespace: $(CLUSTERFN_APP_NAMESPACES)
  name: cloudflow-app
  namespaced: true
  namespaces:
  - $(CLUSTERFN_APP_NAMESPACES)
  resources:
  - apiVersion: cloudflow.lightbend.com/v1alpha1
    group: cloudflow.lightbend.com
    kind: CloudflowApplication
    namespaced: true
    plural: cloudflowapplications
    selector:
      matchLabels:
        app.kubernetes.io/managed-by: cloudflow
  - apiVersion: v1
    group: ""
    kind: Secret
    namespaced: true
    plural: secrets
    selector:
      matchLabels:
        app.kubernetes.io/managed-by: cloudflow
  - apiVersion: v1
    group: ""
    kind: ConfigMap
    namespaced: true
    plural: configmaps
    selector:
      matchLabels:
        app.kubernetes.io/managed-by: cloudflow
  - apiVersion: v1
    group: ""
    kind: Pod
    namespaced: true
    plural: pods
    selector:
      matchLabels:
        app.kubernetes.io/managed-by: cloudflow
  - apiVersion: apps/v1
    group: apps
    kind: Deployment
    namespaced: true
    plural: deployments
    selector:
      matchLabels:
        app.kubernetes.io/managed-by: cloudflow
  - apiVersion: v1
    group: ""
    kind: Service
    namespaced: true
    plural: services
    selector:
      matchLabels:
        app.kubernetes.io/managed-by: cloudflow
  - apiVersion: rbac.authorization.k8s.io/v1
    group: rbac.authorization.k8s.io
    kind: Role
    namespaced: true
    plural: roles
    selector:
      matchLabels:
        app.kubernetes.io/managed-by: cloudflow
  - apiVersion: rbac.authorization.k8s.io/v1
    group: rbac.authorization.k8s.io
    kind: RoleBinding
    namespaced: true
    plural: rolebindings
    selector:
      matchLabels:
        app.kubernetes.io/managed-by: cloudflow
  withObject: false
- canPool: true
  hasSecrets: true
  matches:
  - kind: Secret
    namespace: $(CLUSTERFN_NAMESPACE)
  name: cloudflow-app-secrets
  namespaced: true
  namespaces:
  - $(CLUSTERFN_NAMESPACE)
  resources:
  - apiVersion: v1
    group: ""
    kind: Secret
    namespaced: true
    plural: secrets
    selector:
      matchExpressions:
      - key: cloudflow.lightbend.com/kafka-cluster-name
        operator: Exists
  withObject: false
sourcesAtHome:
  CLUSTERFN_APP_NAMESPACES:
  - canPool: false
    hasSecrets: true
    matches:
    - kind: CloudflowApplication
      namespace: $(CLUSTERFN_NAMESPACE)
    - kind: Secret
      namespace: $(CLUSTERFN_NAMESPACE)
    - kind: ConfigMap
      namespace: $(CLUSTERFN_NAMESPACE)
    - kind: Pod
      namespace: $(CLUSTERFN_NAMESPACE)
    - kind: Deployment
      namespace: $(CLUSTERFN_NAMESPACE)
    - kind: Service
      namespace: $(CLUSTERFN_NAMESPACE)
    - kind: Role
      namespace: $(CLUSTERFN_NAMESPACE)
    - kind: RoleBinding
      namespace: $(CLUSTERFN_NAMESPACE)
    - kind: Secret
      namespace: $(CLUSTERFN_NAMESPACE)
    name: cloudflow-app
    namespaced: true
    namespaces:
    - $(CLUSTERFN_NAMESPACE)
    resources:
    - apiVersion: cloudflow.lightbend.com/v1alpha1
      group: cloudflow.lightbend.com
      kind: CloudflowApplication
      namespaced: true
      plural: cloudflowapplications
      selector:
        matchLabels:
          app.kubernetes.io/managed-by: cloudflow
    - apiVersion: v1
      group: ""
      kind: Secret
      namespaced: true
      plural: secrets
      selector:
        matchLabels:
          app.kubernetes.io/managed-by: cloudflow
    - apiVersion: v1
      group: ""
      kind: ConfigMap
      namespaced: true
      plural: configmaps
      selector:
        matchLabels:
          app.kubernetes.io/managed-by: cloudflow
    - apiVersion: v1
      group: ""
      kind: Pod
      namespaced: true
      plural: pods
      selector:
        matchLabels:
          app.kubernetes.io/managed-by: cloudflow
    - apiVersion: apps/v1
      group: apps
      kind: Deployment
      namespaced: true
      plural: deployments
      selector:
        matchLabels:
          app.kubernetes.io/managed-by: cloudflow
    - apiVersion: v1
      group: ""
      kind: Service
      namespaced: true
      plural: services
      selector:
        matchLabels:
          app.kubernetes.io/managed-by: cloudflow
    - apiVersion: rbac.authorization.k8s.io/v1
      group: rbac.authorization.k8s.io
      kind: Role
      namespaced: true
      plural: roles
      selector:
        matchLabels:
          app.kubernetes.io/managed-by: cloudflow
    - apiVersion: rbac.authorization.k8s.io/v1
      group: rbac.authorization.k8s.io
      kind: RoleBinding
      namespaced: true
      plural: rolebindings
      selector:
        matchLabels:
          app.kubernetes.io/managed-by: cloudflow
    - apiVersion: v1
      group: ""
      kind: Secret
      namespaced: true
      plural: secrets
      selector:
        matchExpressions:
        - key: cloudflow.lightbend.com/kafka-cluster-name
          operator: Exists
    withObject: false
