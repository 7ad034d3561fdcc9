# Rendered by clusterfn manifests, which replaces edits. Checksum: d2cb353a
fixed: {}
hasCRDs: true
image: cloudflow-app
objects:
  knative:
    doctor:
    - apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          clusterfn.dev/function: cloudflow-app
        name: cloudflow-app-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        labels:
          clusterfn.dev/function: cloudflow-app
        name: $(CLUSTERFN_NAMESPACE)-cloudflow-app-doctor
        namespace: $(CLUSTERFN_APP_NAMESPACES)
      rules:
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
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        labels:
          clusterfn.dev/function: cloudflow-app
        name: $(CLUSTERFN_NAMESPACE)-cloudflow-app-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
      rules:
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
        - apps
        resourceNames:
        - cloudflow-app
        resources:
        - deployments
        verbs:
        - get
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
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata:
        labels:
          clusterfn.dev/function: cloudflow-app
        name: $(CLUSTERFN_NAMESPACE)-cloudflow-app-doctor
      rules:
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
        - authorization.k8s.io
        resources:
        - subjectaccessreviews
        verbs:
        - create
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        labels:
          clusterfn.dev/function: cloudflow-app
        name: $(CLUSTERFN_NAMESPACE)-cloudflow-app-doctor
        namespace: $(CLUSTERFN_APP_NAMESPACES)
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: $(CLUSTERFN_NAMESPACE)-cloudflow-app-doctor
      subjects:
      - kind: ServiceAccount
        name: cloudflow-app-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        labels:
          clusterfn.dev/function: cloudflow-app
        name: $(CLUSTERFN_NAMESPACE)-cloudflow-app-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: $(CLUSTERFN_NAMESPACE)-cloudflow-app-doctor
      subjects:
      - kind: ServiceAccount
        name: cloudflow-app-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata:
        labels:
          clusterfn.dev/function: cloudflow-app
        name: $(CLUSTERFN_NAMESPACE)-cloudflow-app-doctor
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: ClusterRole
        name: $(CLUSTERFN_NAMESPACE)-cloudflow-app-doctor
      subjects:
      - kind: ServiceAccount
        name: cloudflow-app-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: batch/v1
      kind: CronJob
      metadata:
        labels:
          clusterfn.dev/function: cloudflow-app
        name: cloudflow-app-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
      spec:
        concurrencyPolicy: Forbid
        failedJobsHistoryLimit: 1
        jobTemplate:
          spec:
            activeDeadlineSeconds: 300
            backoffLimit: 0
            template:
              spec:
                containers:
                - args:
                  - doctor
                  - cloudflow-app
                  - --namespace=$(CLUSTERFN_NAMESPACE)
                  - --wait=1m
                  - --search=false
                  env:
                  - name: TMPDIR
                    value: /dev/shm
                  image: registry/clusterfn
                  name: doctor
                  resources:
                    limits:
                      cpu: "1"
                      memory: 256Mi
                    requests:
                      cpu: 10m
                      memory: 64Mi
                  securityContext:
                    allowPrivilegeEscalation: false
                    capabilities:
                      drop:
                      - ALL
                    readOnlyRootFilesystem: true
                    runAsNonRoot: true
                    seccompProfile:
                      type: RuntimeDefault
                enableServiceLinks: false
                restartPolicy: Never
                serviceAccountName: cloudflow-app-doctor
        schedule: 3-59/10 * * * *
        startingDeadlineSeconds: 300
        successfulJobsHistoryLimit: 1
    function:
    - apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          clusterfn.dev/function: cloudflow-app
        name: cloudflow-app
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          clusterfn.dev/function: cloudflow-app
        name: cloudflow-app-source
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        labels:
          clusterfn.dev/function: cloudflow-app
        name: $(CLUSTERFN_NAMESPACE)-cloudflow-app
        namespace: $(CLUSTERFN_APP_NAMESPACES)
      rules:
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
      - apiGroups:
        - ""
        resources:
        - configmaps
        verbs:
        - create
        - get
        - list
        - patch
      - apiGroups:
        - ""
        resources:
        - secrets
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
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        labels:
          clusterfn.dev/function: cloudflow-app
        name: $(CLUSTERFN_NAMESPACE)-cloudflow-app-source
        namespace: $(CLUSTERFN_APP_NAMESPACES)
      rules:
      - apiGroups:
        - cloudflow.lightbend.com
        resources:
        - cloudflowapplications
        verbs:
        - get
        - list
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
        - configmaps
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
        - services
        verbs:
        - get
        - list
        - watch
      - apiGroups:
        - rbac.authorization.k8s.io
        resources:
        - roles
        verbs:
        - get
        - list
        - watch
      - apiGroups:
        - rbac.authorization.k8s.io
        resources:
        - rolebindings
        verbs:
        - get
        - list
        - watch
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        labels:
          clusterfn.dev/function: cloudflow-app
        name: $(CLUSTERFN_NAMESPACE)-cloudflow-app
        namespace: $(CLUSTERFN_NAMESPACE)
      rules:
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
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        labels:
          clusterfn.dev/function: cloudflow-app
        name: $(CLUSTERFN_NAMESPACE)-cloudflow-app-source
        namespace: $(CLUSTERFN_NAMESPACE)
      rules:
      - apiGroups:
        - ""
        resources:
        - secrets
        verbs:
        - get
        - list
        - watch
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        labels:
          clusterfn.dev/function: cloudflow-app
        name: $(CLUSTERFN_NAMESPACE)-cloudflow-app
        namespace: $(CLUSTERFN_APP_NAMESPACES)
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: $(CLUSTERFN_NAMESPACE)-cloudflow-app
      subjects:
      - kind: ServiceAccount
        name: cloudflow-app
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        labels:
          clusterfn.dev/function: cloudflow-app
        name: $(CLUSTERFN_NAMESPACE)-cloudflow-app-source
        namespace: $(CLUSTERFN_APP_NAMESPACES)
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: $(CLUSTERFN_NAMESPACE)-cloudflow-app-source
      subjects:
      - kind: ServiceAccount
        name: cloudflow-app-source
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        labels:
          clusterfn.dev/function: cloudflow-app
        name: $(CLUSTERFN_NAMESPACE)-cloudflow-app
        namespace: $(CLUSTERFN_NAMESPACE)
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: $(CLUSTERFN_NAMESPACE)-cloudflow-app
      subjects:
      - kind: ServiceAccount
        name: cloudflow-app
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        labels:
          clusterfn.dev/function: cloudflow-app
        name: $(CLUSTERFN_NAMESPACE)-cloudflow-app-source
        namespace: $(CLUSTERFN_NAMESPACE)
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: $(CLUSTERFN_NAMESPACE)-cloudflow-app-source
      subjects:
      - kind: ServiceAccount
        name: cloudflow-app-source
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: v1
      kind: ConfigMap
      metadata:
        labels:
          clusterfn.dev/function: cloudflow-app
        name: $(SETTINGS)
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: v1
      data:
        protocol-version: Nw==
      kind: Secret
      metadata:
        labels:
          cloudflow-protocol-version: cloudflow-protocol-version
          clusterfn.dev/function: cloudflow-app
        name: cloudflow-protocol-version
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: serving.knative.dev/v1
      kind: Service
      metadata:
        labels:
          clusterfn.dev/function: cloudflow-app
          networking.knative.dev/visibility: cluster-local
        name: cloudflow-app
        namespace: $(CLUSTERFN_NAMESPACE)
      spec:
        template:
          metadata:
            annotations:
              autoscaling.knative.dev/max-scale: "4"
              autoscaling.knative.dev/min-scale: "0"
              autoscaling.knative.dev/window: 6s
            labels:
              clusterfn.dev/function: cloudflow-app
          spec:
            containers:
            - env:
              - name: CLUSTERFN_NAMESPACE
                value: $(CLUSTERFN_NAMESPACE)
              - name: CLUSTERFN_SELF_URL
                value: http://cloudflow-app.$(CLUSTERFN_NAMESPACE).svc
              - name: GOMEMLIMIT
                value: 96MiB
              envFrom:
              - configMapRef:
                  name: $(SETTINGS)
              image: registry/cloudflow-app
              livenessProbe:
                httpGet:
                  path: /health/liveness
              name: function
              readinessProbe:
                httpGet:
                  path: /health/readiness
              resources:
                limits:
                  cpu: "1"
                  memory: 128Mi
                requests:
                  cpu: 50m
                  memory: 48Mi
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop:
                  - ALL
                readOnlyRootFilesystem: true
                runAsNonRoot: true
                seccompProfile:
                  type: RuntimeDefault
            enableServiceLinks: false
            serviceAccountName: cloudflow-app
            timeoutSeconds: 60
    - apiVersion: eventing.knative.dev/v1
      kind: Broker
      metadata:
        labels:
          clusterfn.dev/function: cloudflow-app
        name: cloudflow-app
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: eventing.knative.dev/v1
      kind: Trigger
      metadata:
        labels:
          clusterfn.dev/function: cloudflow-app
          clusterfn.dev/layout: per-function
        name: cloudflow-app
        namespace: $(CLUSTERFN_NAMESPACE)
      spec:
        broker: cloudflow-app
        delivery:
          backoffDelay: PT0.2S
          backoffPolicy: exponential
          retry: 3
          timeout: PT10S
        filters:
        - exact:
            clusterfn: cloudflow-app
        - any:
          - exact:
              kind: CloudflowApplication
          - exact:
              kind: Secret
          - exact:
              kind: ConfigMap
          - exact:
              kind: Pod
          - exact:
              kind: Deployment
          - exact:
              kind: Service
          - exact:
              kind: Role
          - exact:
              kind: RoleBinding
          - exact:
              type: dev.knative.sources.ping
        subscriber:
          ref:
            apiVersion: serving.knative.dev/v1
            kind: Service
            name: cloudflow-app
    - apiVersion: sources.knative.dev/v1
      kind: ApiServerSource
      metadata:
        labels:
          clusterfn.dev/function: cloudflow-app
          clusterfn.dev/layout: per-function
        name: cloudflow-app
        namespace: $(CLUSTERFN_NAMESPACE)
      spec:
        ceOverrides:
          extensions:
            clusterfn: cloudflow-app
        mode: Reference
        namespaceSelector:
          matchExpressions:
          - key: kubernetes.io/metadata.name
            operator: In
            values:
            - $(CLUSTERFN_APP_NAMESPACES)
        resources:
        - apiVersion: cloudflow.lightbend.com/v1alpha1
          kind: CloudflowApplication
          selector:
            matchLabels:
              app.kubernetes.io/managed-by: cloudflow
        - apiVersion: v1
          kind: Secret
          selector:
            matchLabels:
              app.kubernetes.io/managed-by: cloudflow
        - apiVersion: v1
          kind: ConfigMap
          selector:
            matchLabels:
              app.kubernetes.io/managed-by: cloudflow
        - apiVersion: v1
          kind: Pod
          selector:
            matchLabels:
              app.kubernetes.io/managed-by: cloudflow
        - apiVersion: apps/v1
          kind: Deployment
          selector:
            matchLabels:
              app.kubernetes.io/managed-by: cloudflow
        - apiVersion: v1
          kind: Service
          selector:
            matchLabels:
              app.kubernetes.io/managed-by: cloudflow
        - apiVersion: rbac.authorization.k8s.io/v1
          kind: Role
          selector:
            matchLabels:
              app.kubernetes.io/managed-by: cloudflow
        - apiVersion: rbac.authorization.k8s.io/v1
          kind: RoleBinding
          selector:
            matchLabels:
              app.kubernetes.io/managed-by: cloudflow
        serviceAccountName: cloudflow-app-source
        sink:
          ref:
            apiVersion: eventing.knative.dev/v1
            kind: Broker
            name: cloudflow-app
    - apiVersion: sources.knative.dev/v1
      kind: ApiServerSource
      metadata:
        labels:
          clusterfn.dev/function: cloudflow-app
          clusterfn.dev/layout: per-function
        name: cloudflow-app-secrets
        namespace: $(CLUSTERFN_NAMESPACE)
      spec:
        ceOverrides:
          extensions:
            clusterfn: cloudflow-app
        mode: Reference
        namespaceSelector:
          matchExpressions:
          - key: kubernetes.io/metadata.name
            operator: In
            values:
            - $(CLUSTERFN_NAMESPACE)
        resources:
        - apiVersion: v1
          kind: Secret
          selector:
            matchExpressions:
            - key: cloudflow.lightbend.com/kafka-cluster-name
              operator: Exists
        serviceAccountName: cloudflow-app-source
        sink:
          ref:
            apiVersion: eventing.knative.dev/v1
            kind: Broker
            name: cloudflow-app
    - apiVersion: sources.knative.dev/v1
      kind: PingSource
      metadata:
        labels:
          clusterfn.dev/function: cloudflow-app
          clusterfn.dev/layout: per-function
        name: cloudflow-app-sweep
        namespace: $(CLUSTERFN_NAMESPACE)
      spec:
        ceOverrides:
          extensions:
            clusterfn: cloudflow-app
        contentType: application/json
        data: '{}'
        schedule: 34 2-59/10 * * * *
        sink:
          ref:
            apiVersion: eventing.knative.dev/v1
            kind: Broker
            name: cloudflow-app
  standalone:
    doctor:
    - apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          clusterfn.dev/function: cloudflow-app
        name: cloudflow-app-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        labels:
          clusterfn.dev/function: cloudflow-app
        name: $(CLUSTERFN_NAMESPACE)-cloudflow-app-doctor
        namespace: $(CLUSTERFN_APP_NAMESPACES)
      rules:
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
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        labels:
          clusterfn.dev/function: cloudflow-app
        name: $(CLUSTERFN_NAMESPACE)-cloudflow-app-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
      rules:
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
        - apps
        resourceNames:
        - cloudflow-app
        resources:
        - deployments
        verbs:
        - get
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
        resourceNames:
        - cloudflow-app
        resources:
        - networkpolicies
        verbs:
        - get
      - apiGroups:
        - ""
        resourceNames:
        - cloudflow-app-source
        resources:
        - serviceaccounts
        verbs:
        - get
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata:
        labels:
          clusterfn.dev/function: cloudflow-app
        name: $(CLUSTERFN_NAMESPACE)-cloudflow-app-doctor
      rules:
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
        - authorization.k8s.io
        resources:
        - subjectaccessreviews
        verbs:
        - create
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        labels:
          clusterfn.dev/function: cloudflow-app
        name: $(CLUSTERFN_NAMESPACE)-cloudflow-app-doctor
        namespace: $(CLUSTERFN_APP_NAMESPACES)
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: $(CLUSTERFN_NAMESPACE)-cloudflow-app-doctor
      subjects:
      - kind: ServiceAccount
        name: cloudflow-app-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        labels:
          clusterfn.dev/function: cloudflow-app
        name: $(CLUSTERFN_NAMESPACE)-cloudflow-app-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: $(CLUSTERFN_NAMESPACE)-cloudflow-app-doctor
      subjects:
      - kind: ServiceAccount
        name: cloudflow-app-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata:
        labels:
          clusterfn.dev/function: cloudflow-app
        name: $(CLUSTERFN_NAMESPACE)-cloudflow-app-doctor
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: ClusterRole
        name: $(CLUSTERFN_NAMESPACE)-cloudflow-app-doctor
      subjects:
      - kind: ServiceAccount
        name: cloudflow-app-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: batch/v1
      kind: CronJob
      metadata:
        labels:
          clusterfn.dev/function: cloudflow-app
        name: cloudflow-app-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
      spec:
        concurrencyPolicy: Forbid
        failedJobsHistoryLimit: 1
        jobTemplate:
          spec:
            activeDeadlineSeconds: 300
            backoffLimit: 0
            template:
              spec:
                containers:
                - args:
                  - doctor
                  - cloudflow-app
                  - --namespace=$(CLUSTERFN_NAMESPACE)
                  - --wait=1m
                  - --search=false
                  env:
                  - name: TMPDIR
                    value: /dev/shm
                  image: registry/clusterfn
                  name: doctor
                  resources:
                    limits:
                      cpu: "1"
                      memory: 256Mi
                    requests:
                      cpu: 10m
                      memory: 64Mi
                  securityContext:
                    allowPrivilegeEscalation: false
                    capabilities:
                      drop:
                      - ALL
                    readOnlyRootFilesystem: true
                    runAsNonRoot: true
                    seccompProfile:
                      type: RuntimeDefault
                enableServiceLinks: false
                restartPolicy: Never
                serviceAccountName: cloudflow-app-doctor
        schedule: 3-59/10 * * * *
        startingDeadlineSeconds: 300
        successfulJobsHistoryLimit: 1
    function:
    - apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          clusterfn.dev/function: cloudflow-app
        name: cloudflow-app
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        labels:
          clusterfn.dev/function: cloudflow-app
        name: $(CLUSTERFN_NAMESPACE)-cloudflow-app
        namespace: $(CLUSTERFN_APP_NAMESPACES)
      rules:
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
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        labels:
          clusterfn.dev/function: cloudflow-app
        name: $(CLUSTERFN_NAMESPACE)-cloudflow-app
        namespace: $(CLUSTERFN_NAMESPACE)
      rules:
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
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        labels:
          clusterfn.dev/function: cloudflow-app
        name: $(CLUSTERFN_NAMESPACE)-cloudflow-app
        namespace: $(CLUSTERFN_APP_NAMESPACES)
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: $(CLUSTERFN_NAMESPACE)-cloudflow-app
      subjects:
      - kind: ServiceAccount
        name: cloudflow-app
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        labels:
          clusterfn.dev/function: cloudflow-app
        name: $(CLUSTERFN_NAMESPACE)-cloudflow-app
        namespace: $(CLUSTERFN_NAMESPACE)
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: $(CLUSTERFN_NAMESPACE)-cloudflow-app
      subjects:
      - kind: ServiceAccount
        name: cloudflow-app
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: v1
      kind: ConfigMap
      metadata:
        labels:
          clusterfn.dev/function: cloudflow-app
        name: $(SETTINGS)
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: v1
      data:
        protocol-version: Nw==
      kind: Secret
      metadata:
        labels:
          cloudflow-protocol-version: cloudflow-protocol-version
          clusterfn.dev/function: cloudflow-app
        name: cloudflow-protocol-version
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: apps/v1
      kind: Deployment
      metadata:
        labels:
          clusterfn.dev/function: cloudflow-app
        name: cloudflow-app
        namespace: $(CLUSTERFN_NAMESPACE)
      spec:
        replicas: 1
        selector:
          matchLabels:
            clusterfn.dev/function: cloudflow-app
            clusterfn.dev/runtime: standalone
        template:
          metadata:
            labels:
              clusterfn.dev/function: cloudflow-app
              clusterfn.dev/runtime: standalone
          spec:
            containers:
            - env:
              - name: CLUSTERFN_NAMESPACE
                value: $(CLUSTERFN_NAMESPACE)
              - name: CLUSTERFN_RUNTIME
                value: standalone
              - name: GOMEMLIMIT
                value: 96MiB
              envFrom:
              - configMapRef:
                  name: $(SETTINGS)
              image: registry/cloudflow-app
              livenessProbe:
                httpGet:
                  path: /health/liveness
                  port: http
              name: function
              ports:
              - containerPort: 8080
                name: http
              readinessProbe:
                httpGet:
                  path: /health/readiness
                  port: http
              resources:
                limits:
                  cpu: "1"
                  memory: 128Mi
                requests:
                  cpu: 10m
                  memory: 32Mi
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop:
                  - ALL
                readOnlyRootFilesystem: true
                runAsNonRoot: true
                seccompProfile:
                  type: RuntimeDefault
            enableServiceLinks: false
            serviceAccountName: cloudflow-app
            terminationGracePeriodSeconds: 60
    - apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata:
        labels:
          clusterfn.dev/function: cloudflow-app
        name: cloudflow-app
        namespace: $(CLUSTERFN_NAMESPACE)
      spec:
        ingress:
        - from:
          - namespaceSelector:
              matchLabels:
                clusterfn.dev/monitoring: "true"
          ports:
          - port: http
        podSelector:
          matchLabels:
            clusterfn.dev/function: cloudflow-app
            clusterfn.dev/runtime: standalone
        policyTypes:
        - Ingress
places:
  CLUSTERFN_APP_NAMESPACES:
    default: default
    several: true
schedules:
  "60": 34 0-59/1 * * * *
  "120": 34 0-59/2 * * * *
  "180": 34 0-59/3 * * * *
  "240": 34 0-59/4 * * * *
  "300": 34 2-59/5 * * * *
  "360": 34 0-59/6 * * * *
  "600": 34 2-59/10 * * * *
  "720": 34 0-59/12 * * * *
  "900": 34 12-59/15 * * * *
  "1200": 34 12-59/20 * * * *
  "1800": 34 12-59/30 * * * *
  "3600": 34 12 0-23/1 * * *
  "7200": 34 12 0-23/2 * * *
  "10800": 34 12 0-23/3 * * *
  "14400": 34 12 2-23/4 * * *
  "21600": 34 12 0-23/6 * * *
  "28800": 34 12 6-23/8 * * *
  "43200": 34 12 6-23/12 * * *
  "86400": 34 12 6-23/24 * * *
settings:
  CLUSTERFN_AKKA_JAVA_OPTS: -XX:MaxRAMPercentage=50.0 -Djdk.nio.maxCachedBufferSize=1048576
  CLUSTERFN_AKKA_LIMITS_CPU: ""
  CLUSTERFN_AKKA_LIMITS_MEMORY: ""
  CLUSTERFN_AKKA_REQUESTS_CPU: "0.1"
  CLUSTERFN_AKKA_REQUESTS_MEMORY: 128M
  CLUSTERFN_APP_NAMESPACES: default
  CLUSTERFN_MODE: apply
sourcesAtHome:
  CLUSTERFN_APP_NAMESPACES:
  - apiVersion: sources.knative.dev/v1
    kind: ApiServerSource
    metadata:
      labels:
        clusterfn.dev/function: cloudflow-app
        clusterfn.dev/layout: per-function
      name: cloudflow-app
      namespace: $(CLUSTERFN_NAMESPACE)
    spec:
      ceOverrides:
        extensions:
          clusterfn: cloudflow-app
      mode: Reference
      namespaceSelector:
        matchExpressions:
        - key: kubernetes.io/metadata.name
          operator: In
          values:
          - $(CLUSTERFN_NAMESPACE)
      resources:
      - apiVersion: cloudflow.lightbend.com/v1alpha1
        kind: CloudflowApplication
        selector:
          matchLabels:
            app.kubernetes.io/managed-by: cloudflow
      - apiVersion: v1
        kind: Secret
        selector:
          matchLabels:
            app.kubernetes.io/managed-by: cloudflow
      - apiVersion: v1
        kind: ConfigMap
        selector:
          matchLabels:
            app.kubernetes.io/managed-by: cloudflow
      - apiVersion: v1
        kind: Pod
        selector:
          matchLabels:
            app.kubernetes.io/managed-by: cloudflow
      - apiVersion: apps/v1
        kind: Deployment
        selector:
          matchLabels:
            app.kubernetes.io/managed-by: cloudflow
      - apiVersion: v1
        kind: Service
        selector:
          matchLabels:
            app.kubernetes.io/managed-by: cloudflow
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: Role
        selector:
          matchLabels:
            app.kubernetes.io/managed-by: cloudflow
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: RoleBinding
        selector:
          matchLabels:
            app.kubernetes.io/managed-by: cloudflow
      - apiVersion: v1
        kind: Secret
        selector:
          matchExpressions:
          - key: cloudflow.lightbend.com/kafka-cluster-name
            operator: Exists
      serviceAccountName: cloudflow-app-source
      sink:
        ref:
          apiVersion: eventing.knative.dev/v1
          kind: Broker
          name: cloudflow-app
