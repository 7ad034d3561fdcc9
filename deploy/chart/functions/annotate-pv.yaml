# Rendered by clusterfn manifests, which replaces edits. Checksum: edcdeabd
fixed: {}
hasCRDs: false
image: annotate-pv
objects:
  knative:
    doctor:
    - apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          clusterfn.dev/function: annotate-pv
        name: annotate-pv-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        labels:
          clusterfn.dev/function: annotate-pv
        name: $(CLUSTERFN_NAMESPACE)-annotate-pv-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
      rules:
      - apiGroups:
        - ""
        resourceNames:
        - annotate-pv-state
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
        - annotate-pv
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
          clusterfn.dev/function: annotate-pv
        name: $(CLUSTERFN_NAMESPACE)-annotate-pv-doctor
      rules:
      - apiGroups:
        - storage.k8s.io
        resources:
        - csidrivers
        verbs:
        - get
      - apiGroups:
        - ""
        resources:
        - persistentvolumes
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
          clusterfn.dev/function: annotate-pv
        name: $(CLUSTERFN_NAMESPACE)-annotate-pv-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: $(CLUSTERFN_NAMESPACE)-annotate-pv-doctor
      subjects:
      - kind: ServiceAccount
        name: annotate-pv-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata:
        labels:
          clusterfn.dev/function: annotate-pv
        name: $(CLUSTERFN_NAMESPACE)-annotate-pv-doctor
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: ClusterRole
        name: $(CLUSTERFN_NAMESPACE)-annotate-pv-doctor
      subjects:
      - kind: ServiceAccount
        name: annotate-pv-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: batch/v1
      kind: CronJob
      metadata:
        labels:
          clusterfn.dev/function: annotate-pv
        name: annotate-pv-doctor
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
                  - annotate-pv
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
                serviceAccountName: annotate-pv-doctor
        schedule: 7-59/10 * * * *
        startingDeadlineSeconds: 300
        successfulJobsHistoryLimit: 1
    function:
    - apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          clusterfn.dev/function: annotate-pv
        name: annotate-pv
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          clusterfn.dev/function: annotate-pv
        name: annotate-pv-source
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        labels:
          clusterfn.dev/function: annotate-pv
        name: $(CLUSTERFN_NAMESPACE)-annotate-pv
        namespace: default
      rules:
      - apiGroups:
        - ""
        resources:
        - events
        verbs:
        - create
        - get
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        labels:
          clusterfn.dev/function: annotate-pv
        name: $(CLUSTERFN_NAMESPACE)-annotate-pv
        namespace: $(CLUSTERFN_NAMESPACE)
      rules:
      - apiGroups:
        - ""
        resourceNames:
        - annotate-pv-state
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
          clusterfn.dev/function: annotate-pv
        name: $(CLUSTERFN_NAMESPACE)-annotate-pv
      rules:
      - apiGroups:
        - ""
        resources:
        - persistentvolumes
        verbs:
        - get
        - list
        - patch
      - apiGroups:
        - storage.k8s.io
        resources:
        - csidrivers
        verbs:
        - get
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata:
        labels:
          clusterfn.dev/function: annotate-pv
        name: $(CLUSTERFN_NAMESPACE)-annotate-pv-source
      rules:
      - apiGroups:
        - ""
        resources:
        - persistentvolumes
        verbs:
        - get
        - list
        - watch
      - apiGroups:
        - storage.k8s.io
        resources:
        - csidrivers
        verbs:
        - get
        - list
        - watch
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        labels:
          clusterfn.dev/function: annotate-pv
        name: $(CLUSTERFN_NAMESPACE)-annotate-pv
        namespace: default
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: $(CLUSTERFN_NAMESPACE)-annotate-pv
      subjects:
      - kind: ServiceAccount
        name: annotate-pv
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        labels:
          clusterfn.dev/function: annotate-pv
        name: $(CLUSTERFN_NAMESPACE)-annotate-pv
        namespace: $(CLUSTERFN_NAMESPACE)
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: $(CLUSTERFN_NAMESPACE)-annotate-pv
      subjects:
      - kind: ServiceAccount
        name: annotate-pv
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata:
        labels:
          clusterfn.dev/function: annotate-pv
        name: $(CLUSTERFN_NAMESPACE)-annotate-pv
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: ClusterRole
        name: $(CLUSTERFN_NAMESPACE)-annotate-pv
      subjects:
      - kind: ServiceAccount
        name: annotate-pv
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata:
        labels:
          clusterfn.dev/function: annotate-pv
        name: $(CLUSTERFN_NAMESPACE)-annotate-pv-source
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: ClusterRole
        name: $(CLUSTERFN_NAMESPACE)-annotate-pv-source
      subjects:
      - kind: ServiceAccount
        name: annotate-pv-source
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: v1
      kind: ConfigMap
      metadata:
        labels:
          clusterfn.dev/function: annotate-pv
        name: $(SETTINGS)
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: serving.knative.dev/v1
      kind: Service
      metadata:
        labels:
          clusterfn.dev/function: annotate-pv
          networking.knative.dev/visibility: cluster-local
        name: annotate-pv
        namespace: $(CLUSTERFN_NAMESPACE)
      spec:
        template:
          metadata:
            annotations:
              autoscaling.knative.dev/max-scale: "4"
              autoscaling.knative.dev/min-scale: "0"
              autoscaling.knative.dev/window: 6s
            labels:
              clusterfn.dev/function: annotate-pv
          spec:
            containers:
            - env:
              - name: CLUSTERFN_NAMESPACE
                value: $(CLUSTERFN_NAMESPACE)
              - name: CLUSTERFN_SELF_URL
                value: http://annotate-pv.$(CLUSTERFN_NAMESPACE).svc
              - name: GOMEMLIMIT
                value: 96MiB
              envFrom:
              - configMapRef:
                  name: $(SETTINGS)
              image: registry/annotate-pv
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
            serviceAccountName: annotate-pv
            timeoutSeconds: 60
    - apiVersion: eventing.knative.dev/v1
      kind: Broker
      metadata:
        labels:
          clusterfn.dev/function: annotate-pv
        name: annotate-pv
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: eventing.knative.dev/v1
      kind: Trigger
      metadata:
        labels:
          clusterfn.dev/function: annotate-pv
          clusterfn.dev/layout: per-function
        name: annotate-pv
        namespace: $(CLUSTERFN_NAMESPACE)
      spec:
        broker: annotate-pv
        delivery:
          backoffDelay: PT0.2S
          backoffPolicy: exponential
          retry: 3
          timeout: PT10S
        filters:
        - exact:
            clusterfn: annotate-pv
        - any:
          - exact:
              kind: PersistentVolume
              type: dev.knative.apiserver.resource.add
          - exact:
              kind: PersistentVolume
              type: dev.knative.apiserver.resource.update
          - exact:
              kind: CSIDriver
              type: dev.knative.apiserver.resource.add
          - exact:
              type: dev.knative.sources.ping
        subscriber:
          ref:
            apiVersion: serving.knative.dev/v1
            kind: Service
            name: annotate-pv
    - apiVersion: sources.knative.dev/v1
      kind: ApiServerSource
      metadata:
        labels:
          clusterfn.dev/function: annotate-pv
          clusterfn.dev/layout: per-function
        name: annotate-pv
        namespace: $(CLUSTERFN_NAMESPACE)
      spec:
        ceOverrides:
          extensions:
            clusterfn: annotate-pv
        mode: Resource
        resources:
        - apiVersion: v1
          kind: PersistentVolume
        - apiVersion: storage.k8s.io/v1
          kind: CSIDriver
        serviceAccountName: annotate-pv-source
        sink:
          ref:
            apiVersion: eventing.knative.dev/v1
            kind: Broker
            name: annotate-pv
    - apiVersion: sources.knative.dev/v1
      kind: PingSource
      metadata:
        labels:
          clusterfn.dev/function: annotate-pv
          clusterfn.dev/layout: per-function
        name: annotate-pv-sweep
        namespace: $(CLUSTERFN_NAMESPACE)
      spec:
        ceOverrides:
          extensions:
            clusterfn: annotate-pv
        contentType: application/json
        data: '{}'
        schedule: 55 7-59/10 * * * *
        sink:
          ref:
            apiVersion: eventing.knative.dev/v1
            kind: Broker
            name: annotate-pv
  standalone:
    doctor:
    - apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          clusterfn.dev/function: annotate-pv
        name: annotate-pv-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        labels:
          clusterfn.dev/function: annotate-pv
        name: $(CLUSTERFN_NAMESPACE)-annotate-pv-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
      rules:
      - apiGroups:
        - ""
        resourceNames:
        - annotate-pv-state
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
        - annotate-pv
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
        - annotate-pv
        resources:
        - networkpolicies
        verbs:
        - get
      - apiGroups:
        - ""
        resourceNames:
        - annotate-pv-source
        resources:
        - serviceaccounts
        verbs:
        - get
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata:
        labels:
          clusterfn.dev/function: annotate-pv
        name: $(CLUSTERFN_NAMESPACE)-annotate-pv-doctor
      rules:
      - apiGroups:
        - storage.k8s.io
        resources:
        - csidrivers
        verbs:
        - get
        - list
      - apiGroups:
        - ""
        resources:
        - persistentvolumes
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
          clusterfn.dev/function: annotate-pv
        name: $(CLUSTERFN_NAMESPACE)-annotate-pv-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: $(CLUSTERFN_NAMESPACE)-annotate-pv-doctor
      subjects:
      - kind: ServiceAccount
        name: annotate-pv-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata:
        labels:
          clusterfn.dev/function: annotate-pv
        name: $(CLUSTERFN_NAMESPACE)-annotate-pv-doctor
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: ClusterRole
        name: $(CLUSTERFN_NAMESPACE)-annotate-pv-doctor
      subjects:
      - kind: ServiceAccount
        name: annotate-pv-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: batch/v1
      kind: CronJob
      metadata:
        labels:
          clusterfn.dev/function: annotate-pv
        name: annotate-pv-doctor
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
                  - annotate-pv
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
                serviceAccountName: annotate-pv-doctor
        schedule: 7-59/10 * * * *
        startingDeadlineSeconds: 300
        successfulJobsHistoryLimit: 1
    function:
    - apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          clusterfn.dev/function: annotate-pv
        name: annotate-pv
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        labels:
          clusterfn.dev/function: annotate-pv
        name: $(CLUSTERFN_NAMESPACE)-annotate-pv
        namespace: default
      rules:
      - apiGroups:
        - ""
        resources:
        - events
        verbs:
        - create
        - get
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        labels:
          clusterfn.dev/function: annotate-pv
        name: $(CLUSTERFN_NAMESPACE)-annotate-pv
        namespace: $(CLUSTERFN_NAMESPACE)
      rules:
      - apiGroups:
        - ""
        resourceNames:
        - annotate-pv-state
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
          clusterfn.dev/function: annotate-pv
        name: $(CLUSTERFN_NAMESPACE)-annotate-pv
      rules:
      - apiGroups:
        - ""
        resources:
        - persistentvolumes
        verbs:
        - get
        - list
        - patch
        - watch
      - apiGroups:
        - storage.k8s.io
        resources:
        - csidrivers
        verbs:
        - get
        - list
        - watch
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        labels:
          clusterfn.dev/function: annotate-pv
        name: $(CLUSTERFN_NAMESPACE)-annotate-pv
        namespace: default
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: $(CLUSTERFN_NAMESPACE)-annotate-pv
      subjects:
      - kind: ServiceAccount
        name: annotate-pv
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        labels:
          clusterfn.dev/function: annotate-pv
        name: $(CLUSTERFN_NAMESPACE)-annotate-pv
        namespace: $(CLUSTERFN_NAMESPACE)
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: $(CLUSTERFN_NAMESPACE)-annotate-pv
      subjects:
      - kind: ServiceAccount
        name: annotate-pv
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata:
        labels:
          clusterfn.dev/function: annotate-pv
        name: $(CLUSTERFN_NAMESPACE)-annotate-pv
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: ClusterRole
        name: $(CLUSTERFN_NAMESPACE)-annotate-pv
      subjects:
      - kind: ServiceAccount
        name: annotate-pv
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: v1
      kind: ConfigMap
      metadata:
        labels:
          clusterfn.dev/function: annotate-pv
        name: $(SETTINGS)
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: apps/v1
      kind: Deployment
      metadata:
        labels:
          clusterfn.dev/function: annotate-pv
        name: annotate-pv
        namespace: $(CLUSTERFN_NAMESPACE)
      spec:
        replicas: 1
        selector:
          matchLabels:
            clusterfn.dev/function: annotate-pv
            clusterfn.dev/runtime: standalone
        template:
          metadata:
            labels:
              clusterfn.dev/function: annotate-pv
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
              image: registry/annotate-pv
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
            serviceAccountName: annotate-pv
            terminationGracePeriodSeconds: 60
    - apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata:
        labels:
          clusterfn.dev/function: annotate-pv
        name: annotate-pv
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
            clusterfn.dev/function: annotate-pv
            clusterfn.dev/runtime: standalone
        policyTypes:
        - Ingress
places: {}
schedules:
  "60": 55 0-59/1 * * * *
  "120": 55 1-59/2 * * * *
  "180": 55 1-59/3 * * * *
  "240": 55 1-59/4 * * * *
  "300": 55 2-59/5 * * * *
  "360": 55 1-59/6 * * * *
  "600": 55 7-59/10 * * * *
  "720": 55 1-59/12 * * * *
  "900": 55 7-59/15 * * * *
  "1200": 55 17-59/20 * * * *
  "1800": 55 7-59/30 * * * *
  "3600": 55 37 0-23/1 * * *
  "7200": 55 37 0-23/2 * * *
  "10800": 55 37 2-23/3 * * *
  "14400": 55 37 2-23/4 * * *
  "21600": 55 37 2-23/6 * * *
  "28800": 55 37 6-23/8 * * *
  "43200": 55 37 2-23/12 * * *
  "86400": 55 37 14-23/24 * * *
settings:
  CLUSTERFN_ALLOW_DISK_DELETION: "false"
  CLUSTERFN_MAPPINGS: cinder
  CLUSTERFN_MODE: report
  CLUSTERFN_ROLLBACK: ""
sourcesAtHome: {}
