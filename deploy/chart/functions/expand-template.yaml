# Rendered by clusterfn manifests, which replaces edits. Checksum: d0691a59
fixed:
  CLUSTERFN_RULES: ""
  CLUSTERFN_WATCH_NAMESPACES: ""
hasCRDs: false
image: expand-template
objects:
  knative:
    doctor:
    - apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          clusterfn.dev/function: expand-template
        name: expand-template-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        labels:
          clusterfn.dev/function: expand-template
        name: $(CLUSTERFN_NAMESPACE)-expand-template-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
      rules:
      - apiGroups:
        - ""
        resourceNames:
        - expand-template-state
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
        - expand-template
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
          clusterfn.dev/function: expand-template
        name: $(CLUSTERFN_NAMESPACE)-expand-template-doctor
      rules:
      - apiGroups:
        - infrastructure.cluster.x-k8s.io
        resources:
        - k8sinstallerconfigtemplates
        verbs:
        - get
      - apiGroups:
        - infrastructure.cluster.x-k8s.io
        resources:
        - k8sinstallerconfigs
        verbs:
        - get
        - list
      - apiGroups:
        - cluster.x-k8s.io
        resources:
        - machines
        verbs:
        - get
        - list
      - apiGroups:
        - cluster.x-k8s.io
        resources:
        - clusters
        verbs:
        - get
        - list
      - apiGroups:
        - infrastructure.cluster.x-k8s.io
        resources:
        - byomachines
        verbs:
        - get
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
          clusterfn.dev/function: expand-template
        name: $(CLUSTERFN_NAMESPACE)-expand-template-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: $(CLUSTERFN_NAMESPACE)-expand-template-doctor
      subjects:
      - kind: ServiceAccount
        name: expand-template-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata:
        labels:
          clusterfn.dev/function: expand-template
        name: $(CLUSTERFN_NAMESPACE)-expand-template-doctor
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: ClusterRole
        name: $(CLUSTERFN_NAMESPACE)-expand-template-doctor
      subjects:
      - kind: ServiceAccount
        name: expand-template-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: batch/v1
      kind: CronJob
      metadata:
        labels:
          clusterfn.dev/function: expand-template
        name: expand-template-doctor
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
                  - expand-template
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
                serviceAccountName: expand-template-doctor
        schedule: 2-59/10 * * * *
        startingDeadlineSeconds: 300
        successfulJobsHistoryLimit: 1
    function:
    - apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          clusterfn.dev/function: expand-template
        name: expand-template
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          clusterfn.dev/function: expand-template
        name: expand-template-source
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        labels:
          clusterfn.dev/function: expand-template
        name: $(CLUSTERFN_NAMESPACE)-expand-template
        namespace: $(CLUSTERFN_NAMESPACE)
      rules:
      - apiGroups:
        - ""
        resourceNames:
        - expand-template-state
        resources:
        - configmaps
        verbs:
        - create
        - get
        - patch
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata:
        labels:
          clusterfn.dev/function: expand-template
        name: $(CLUSTERFN_NAMESPACE)-expand-template
      rules:
      - apiGroups:
        - infrastructure.cluster.x-k8s.io
        resources:
        - k8sinstallerconfigtemplates
        verbs:
        - get
      - apiGroups:
        - infrastructure.cluster.x-k8s.io
        resources:
        - k8sinstallerconfigs
        verbs:
        - create
        - get
        - list
      - apiGroups:
        - cluster.x-k8s.io
        resources:
        - machines
        verbs:
        - get
        - list
        - watch
      - apiGroups:
        - cluster.x-k8s.io
        resources:
        - clusters
        verbs:
        - get
        - list
        - watch
      - apiGroups:
        - infrastructure.cluster.x-k8s.io
        resources:
        - byomachines
        verbs:
        - get
        - list
      - apiGroups:
        - ""
        resources:
        - events
        verbs:
        - create
        - get
      - apiGroups:
        - infrastructure.cluster.x-k8s.io
        resources:
        - byomachines/finalizers
        verbs:
        - update
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata:
        labels:
          clusterfn.dev/function: expand-template
        name: $(CLUSTERFN_NAMESPACE)-expand-template-source
      rules:
      - apiGroups:
        - infrastructure.cluster.x-k8s.io
        resources:
        - byomachines
        verbs:
        - get
        - list
        - watch
      - apiGroups:
        - infrastructure.cluster.x-k8s.io
        resources:
        - k8sinstallerconfigtemplates
        verbs:
        - get
        - list
        - watch
      - apiGroups:
        - infrastructure.cluster.x-k8s.io
        resources:
        - k8sinstallerconfigs
        verbs:
        - get
        - list
        - watch
      - apiGroups:
        - ""
        resources:
        - namespaces
        verbs:
        - get
        - list
        - watch
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        labels:
          clusterfn.dev/function: expand-template
        name: $(CLUSTERFN_NAMESPACE)-expand-template
        namespace: $(CLUSTERFN_NAMESPACE)
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: $(CLUSTERFN_NAMESPACE)-expand-template
      subjects:
      - kind: ServiceAccount
        name: expand-template
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata:
        labels:
          clusterfn.dev/function: expand-template
        name: $(CLUSTERFN_NAMESPACE)-expand-template
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: ClusterRole
        name: $(CLUSTERFN_NAMESPACE)-expand-template
      subjects:
      - kind: ServiceAccount
        name: expand-template
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata:
        labels:
          clusterfn.dev/function: expand-template
        name: $(CLUSTERFN_NAMESPACE)-expand-template-source
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: ClusterRole
        name: $(CLUSTERFN_NAMESPACE)-expand-template-source
      subjects:
      - kind: ServiceAccount
        name: expand-template-source
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: v1
      kind: ConfigMap
      metadata:
        labels:
          clusterfn.dev/function: expand-template
        name: $(SETTINGS)
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: serving.knative.dev/v1
      kind: Service
      metadata:
        labels:
          clusterfn.dev/function: expand-template
          networking.knative.dev/visibility: cluster-local
        name: expand-template
        namespace: $(CLUSTERFN_NAMESPACE)
      spec:
        template:
          metadata:
            annotations:
              autoscaling.knative.dev/max-scale: "4"
              autoscaling.knative.dev/min-scale: "0"
              autoscaling.knative.dev/window: 6s
            labels:
              clusterfn.dev/function: expand-template
          spec:
            containers:
            - env:
              - name: CLUSTERFN_NAMESPACE
                value: $(CLUSTERFN_NAMESPACE)
              - name: CLUSTERFN_SELF_URL
                value: http://expand-template.$(CLUSTERFN_NAMESPACE).svc
              - name: GOMEMLIMIT
                value: 96MiB
              envFrom:
              - configMapRef:
                  name: $(SETTINGS)
              image: registry/expand-template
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
            serviceAccountName: expand-template
            timeoutSeconds: 60
    - apiVersion: eventing.knative.dev/v1
      kind: Broker
      metadata:
        labels:
          clusterfn.dev/function: expand-template
        name: expand-template
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: eventing.knative.dev/v1
      kind: Trigger
      metadata:
        labels:
          clusterfn.dev/function: expand-template
          clusterfn.dev/layout: per-function
        name: expand-template
        namespace: $(CLUSTERFN_NAMESPACE)
      spec:
        broker: expand-template
        delivery:
          backoffDelay: PT0.2S
          backoffPolicy: exponential
          retry: 3
          timeout: PT10S
        filters:
        - exact:
            clusterfn: expand-template
        - any:
          - exact:
              kind: ByoMachine
              type: dev.knative.apiserver.resource.add
          - exact:
              kind: ByoMachine
              type: dev.knative.apiserver.resource.update
          - exact:
              kind: K8sInstallerConfigTemplate
              type: dev.knative.apiserver.resource.add
          - exact:
              kind: K8sInstallerConfigTemplate
              type: dev.knative.apiserver.resource.update
          - exact:
              kind: K8sInstallerConfig
              type: dev.knative.apiserver.resource.delete
          - exact:
              kind: Namespace
              type: dev.knative.apiserver.resource.add
          - exact:
              kind: Namespace
              type: dev.knative.apiserver.resource.delete
          - exact:
              type: dev.knative.sources.ping
        subscriber:
          ref:
            apiVersion: serving.knative.dev/v1
            kind: Service
            name: expand-template
    - apiVersion: sources.knative.dev/v1
      kind: ApiServerSource
      metadata:
        labels:
          clusterfn.dev/function: expand-template
          clusterfn.dev/layout: per-function
        name: expand-template
        namespace: $(CLUSTERFN_NAMESPACE)
      spec:
        ceOverrides:
          extensions:
            clusterfn: expand-template
        mode: Resource
        namespaceSelector: {}
        resources:
        - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
          kind: ByoMachine
        - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
          kind: K8sInstallerConfigTemplate
        - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
          kind: K8sInstallerConfig
        - apiVersion: v1
          kind: Namespace
        serviceAccountName: expand-template-source
        sink:
          ref:
            apiVersion: eventing.knative.dev/v1
            kind: Broker
            name: expand-template
    - apiVersion: sources.knative.dev/v1
      kind: PingSource
      metadata:
        labels:
          clusterfn.dev/function: expand-template
          clusterfn.dev/layout: per-function
        name: expand-template-sweep
        namespace: $(CLUSTERFN_NAMESPACE)
      spec:
        ceOverrides:
          extensions:
            clusterfn: expand-template
        contentType: application/json
        data: '{}'
        schedule: 37 4-59/10 * * * *
        sink:
          ref:
            apiVersion: eventing.knative.dev/v1
            kind: Broker
            name: expand-template
  standalone:
    doctor:
    - apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          clusterfn.dev/function: expand-template
        name: expand-template-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        labels:
          clusterfn.dev/function: expand-template
        name: $(CLUSTERFN_NAMESPACE)-expand-template-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
      rules:
      - apiGroups:
        - ""
        resourceNames:
        - expand-template-state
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
        - expand-template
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
        - expand-template
        resources:
        - networkpolicies
        verbs:
        - get
      - apiGroups:
        - ""
        resourceNames:
        - expand-template-source
        resources:
        - serviceaccounts
        verbs:
        - get
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata:
        labels:
          clusterfn.dev/function: expand-template
        name: $(CLUSTERFN_NAMESPACE)-expand-template-doctor
      rules:
      - apiGroups:
        - infrastructure.cluster.x-k8s.io
        resources:
        - k8sinstallerconfigtemplates
        verbs:
        - get
        - list
      - apiGroups:
        - infrastructure.cluster.x-k8s.io
        resources:
        - k8sinstallerconfigs
        verbs:
        - get
        - list
      - apiGroups:
        - cluster.x-k8s.io
        resources:
        - machines
        verbs:
        - get
        - list
      - apiGroups:
        - cluster.x-k8s.io
        resources:
        - clusters
        verbs:
        - get
        - list
      - apiGroups:
        - infrastructure.cluster.x-k8s.io
        resources:
        - byomachines
        verbs:
        - get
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
          clusterfn.dev/function: expand-template
        name: $(CLUSTERFN_NAMESPACE)-expand-template-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: $(CLUSTERFN_NAMESPACE)-expand-template-doctor
      subjects:
      - kind: ServiceAccount
        name: expand-template-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata:
        labels:
          clusterfn.dev/function: expand-template
        name: $(CLUSTERFN_NAMESPACE)-expand-template-doctor
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: ClusterRole
        name: $(CLUSTERFN_NAMESPACE)-expand-template-doctor
      subjects:
      - kind: ServiceAccount
        name: expand-template-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: batch/v1
      kind: CronJob
      metadata:
        labels:
          clusterfn.dev/function: expand-template
        name: expand-template-doctor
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
                  - expand-template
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
                serviceAccountName: expand-template-doctor
        schedule: 2-59/10 * * * *
        startingDeadlineSeconds: 300
        successfulJobsHistoryLimit: 1
    function:
    - apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          clusterfn.dev/function: expand-template
        name: expand-template
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        labels:
          clusterfn.dev/function: expand-template
        name: $(CLUSTERFN_NAMESPACE)-expand-template
        namespace: $(CLUSTERFN_NAMESPACE)
      rules:
      - apiGroups:
        - ""
        resourceNames:
        - expand-template-state
        resources:
        - configmaps
        verbs:
        - create
        - get
        - list
        - patch
        - watch
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata:
        labels:
          clusterfn.dev/function: expand-template
        name: $(CLUSTERFN_NAMESPACE)-expand-template
      rules:
      - apiGroups:
        - infrastructure.cluster.x-k8s.io
        resources:
        - k8sinstallerconfigtemplates
        verbs:
        - get
        - list
        - watch
      - apiGroups:
        - infrastructure.cluster.x-k8s.io
        resources:
        - k8sinstallerconfigs
        verbs:
        - create
        - get
        - list
        - watch
      - apiGroups:
        - cluster.x-k8s.io
        resources:
        - machines
        verbs:
        - get
        - list
        - watch
      - apiGroups:
        - cluster.x-k8s.io
        resources:
        - clusters
        verbs:
        - get
        - list
        - watch
      - apiGroups:
        - infrastructure.cluster.x-k8s.io
        resources:
        - byomachines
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
        - infrastructure.cluster.x-k8s.io
        resources:
        - byomachines/finalizers
        verbs:
        - update
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        labels:
          clusterfn.dev/function: expand-template
        name: $(CLUSTERFN_NAMESPACE)-expand-template
        namespace: $(CLUSTERFN_NAMESPACE)
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: $(CLUSTERFN_NAMESPACE)-expand-template
      subjects:
      - kind: ServiceAccount
        name: expand-template
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata:
        labels:
          clusterfn.dev/function: expand-template
        name: $(CLUSTERFN_NAMESPACE)-expand-template
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: ClusterRole
        name: $(CLUSTERFN_NAMESPACE)-expand-template
      subjects:
      - kind: ServiceAccount
        name: expand-template
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: v1
      kind: ConfigMap
      metadata:
        labels:
          clusterfn.dev/function: expand-template
        name: $(SETTINGS)
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: apps/v1
      kind: Deployment
      metadata:
        labels:
          clusterfn.dev/function: expand-template
        name: expand-template
        namespace: $(CLUSTERFN_NAMESPACE)
      spec:
        replicas: 1
        selector:
          matchLabels:
            clusterfn.dev/function: expand-template
            clusterfn.dev/runtime: standalone
        template:
          metadata:
            labels:
              clusterfn.dev/function: expand-template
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
              image: registry/expand-template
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
            serviceAccountName: expand-template
            terminationGracePeriodSeconds: 60
    - apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata:
        labels:
          clusterfn.dev/function: expand-template
        name: expand-template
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
            clusterfn.dev/function: expand-template
            clusterfn.dev/runtime: standalone
        policyTypes:
        - Ingress
places: {}
schedules:
  "60": 37 0-59/1 * * * *
  "120": 37 0-59/2 * * * *
  "180": 37 2-59/3 * * * *
  "240": 37 0-59/4 * * * *
  "300": 37 4-59/5 * * * *
  "360": 37 2-59/6 * * * *
  "600": 37 4-59/10 * * * *
  "720": 37 8-59/12 * * * *
  "900": 37 14-59/15 * * * *
  "1200": 37 4-59/20 * * * *
  "1800": 37 14-59/30 * * * *
  "3600": 37 44 0-23/1 * * *
  "7200": 37 44 0-23/2 * * *
  "10800": 37 44 0-23/3 * * *
  "14400": 37 44 0-23/4 * * *
  "21600": 37 44 0-23/6 * * *
  "28800": 37 44 4-23/8 * * *
  "43200": 37 44 0-23/12 * * *
  "86400": 37 44 12-23/24 * * *
settings:
  CLUSTERFN_MODE: apply
  CLUSTERFN_RULES: ""
  CLUSTERFN_WATCH_NAMESPACES: ""
sourcesAtHome: {}
