# Rendered by clusterfn manifests, which replaces edits. Checksum: c49b32d5
fixed: {}
hasCRDs: true
image: node-rollout
objects:
  knative:
    doctor:
    - apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          clusterfn.dev/function: node-rollout
        name: node-rollout-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        labels:
          clusterfn.dev/function: node-rollout
        name: $(CLUSTERFN_NAMESPACE)-node-rollout-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
      rules:
      - apiGroups:
        - batch
        resources:
        - jobs
        verbs:
        - get
        - list
      - apiGroups:
        - clusterfn.dev
        resources:
        - noderollouts
        verbs:
        - get
        - list
      - apiGroups:
        - maintenance.nvidia.com
        resources:
        - nodemaintenances
        verbs:
        - get
        - list
      - apiGroups:
        - ""
        resourceNames:
        - node-rollout-state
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
        - node-rollout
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
          clusterfn.dev/function: node-rollout
        name: $(CLUSTERFN_NAMESPACE)-node-rollout-doctor
      rules:
      - apiGroups:
        - ""
        resources:
        - pods
        verbs:
        - list
      - apiGroups:
        - apps
        resources:
        - daemonsets
        verbs:
        - get
        - list
      - apiGroups:
        - apps
        resources:
        - deployments
        verbs:
        - get
      - apiGroups:
        - apps
        resources:
        - replicasets
        verbs:
        - get
      - apiGroups:
        - apps
        resources:
        - statefulsets
        verbs:
        - get
      - apiGroups:
        - ""
        resources:
        - replicationcontrollers
        verbs:
        - get
      - apiGroups:
        - maintenance.nvidia.com
        resources:
        - nodemaintenances
        verbs:
        - list
      - apiGroups:
        - ""
        resources:
        - nodes
        verbs:
        - get
        - list
      - apiGroups:
        - clusterfn.dev
        resources:
        - noderollouts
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
          clusterfn.dev/function: node-rollout
        name: $(CLUSTERFN_NAMESPACE)-node-rollout-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: $(CLUSTERFN_NAMESPACE)-node-rollout-doctor
      subjects:
      - kind: ServiceAccount
        name: node-rollout-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata:
        labels:
          clusterfn.dev/function: node-rollout
        name: $(CLUSTERFN_NAMESPACE)-node-rollout-doctor
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: ClusterRole
        name: $(CLUSTERFN_NAMESPACE)-node-rollout-doctor
      subjects:
      - kind: ServiceAccount
        name: node-rollout-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: batch/v1
      kind: CronJob
      metadata:
        labels:
          clusterfn.dev/function: node-rollout
        name: node-rollout-doctor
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
                  - node-rollout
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
                serviceAccountName: node-rollout-doctor
        schedule: 4-59/10 * * * *
        startingDeadlineSeconds: 300
        successfulJobsHistoryLimit: 1
    function:
    - apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          clusterfn.dev/function: node-rollout
        name: node-rollout
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          clusterfn.dev/function: node-rollout
        name: node-rollout-source
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        labels:
          clusterfn.dev/function: node-rollout
        name: $(CLUSTERFN_NAMESPACE)-node-rollout
        namespace: $(CLUSTERFN_NAMESPACE)
      rules:
      - apiGroups:
        - clusterfn.dev
        resources:
        - noderollouts
        verbs:
        - get
        - list
        - patch
      - apiGroups:
        - clusterfn.dev
        resources:
        - noderollouts/status
        verbs:
        - patch
      - apiGroups:
        - maintenance.nvidia.com
        resources:
        - nodemaintenances
        verbs:
        - create
        - delete
        - get
        - list
        - patch
        - watch
      - apiGroups:
        - maintenance.nvidia.com
        resources:
        - nodemaintenances/status
        verbs:
        - patch
      - apiGroups:
        - batch
        resources:
        - jobs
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
        - pods
        verbs:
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
        resourceNames:
        - node-rollout-state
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
          clusterfn.dev/function: node-rollout
        name: $(CLUSTERFN_NAMESPACE)-node-rollout-source
        namespace: $(CLUSTERFN_NAMESPACE)
      rules:
      - apiGroups:
        - clusterfn.dev
        resources:
        - noderollouts
        verbs:
        - get
        - list
        - watch
      - apiGroups:
        - maintenance.nvidia.com
        resources:
        - nodemaintenances
        verbs:
        - get
        - list
        - watch
      - apiGroups:
        - batch
        resources:
        - jobs
        verbs:
        - get
        - list
        - watch
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata:
        labels:
          clusterfn.dev/function: node-rollout
        name: $(CLUSTERFN_NAMESPACE)-node-rollout
      rules:
      - apiGroups:
        - ""
        resources:
        - pods
        verbs:
        - list
      - apiGroups:
        - apps
        resources:
        - daemonsets
        verbs:
        - get
        - list
      - apiGroups:
        - apps
        resources:
        - deployments
        verbs:
        - get
      - apiGroups:
        - apps
        resources:
        - replicasets
        verbs:
        - get
      - apiGroups:
        - apps
        resources:
        - statefulsets
        verbs:
        - get
      - apiGroups:
        - ""
        resources:
        - replicationcontrollers
        verbs:
        - get
      - apiGroups:
        - maintenance.nvidia.com
        resources:
        - nodemaintenances
        verbs:
        - list
      - apiGroups:
        - ""
        resources:
        - nodes
        verbs:
        - get
        - list
        - watch
      - apiGroups:
        - ""
        resources:
        - nodes/status
        verbs:
        - patch
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata:
        labels:
          clusterfn.dev/function: node-rollout
        name: $(CLUSTERFN_NAMESPACE)-node-rollout-source
      rules:
      - apiGroups:
        - ""
        resources:
        - nodes
        verbs:
        - get
        - list
        - watch
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        labels:
          clusterfn.dev/function: node-rollout
        name: $(CLUSTERFN_NAMESPACE)-node-rollout
        namespace: $(CLUSTERFN_NAMESPACE)
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: $(CLUSTERFN_NAMESPACE)-node-rollout
      subjects:
      - kind: ServiceAccount
        name: node-rollout
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        labels:
          clusterfn.dev/function: node-rollout
        name: $(CLUSTERFN_NAMESPACE)-node-rollout-source
        namespace: $(CLUSTERFN_NAMESPACE)
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: $(CLUSTERFN_NAMESPACE)-node-rollout-source
      subjects:
      - kind: ServiceAccount
        name: node-rollout-source
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata:
        labels:
          clusterfn.dev/function: node-rollout
        name: $(CLUSTERFN_NAMESPACE)-node-rollout
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: ClusterRole
        name: $(CLUSTERFN_NAMESPACE)-node-rollout
      subjects:
      - kind: ServiceAccount
        name: node-rollout
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata:
        labels:
          clusterfn.dev/function: node-rollout
        name: $(CLUSTERFN_NAMESPACE)-node-rollout-source
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: ClusterRole
        name: $(CLUSTERFN_NAMESPACE)-node-rollout-source
      subjects:
      - kind: ServiceAccount
        name: node-rollout-source
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: v1
      kind: ConfigMap
      metadata:
        labels:
          clusterfn.dev/function: node-rollout
        name: $(SETTINGS)
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: serving.knative.dev/v1
      kind: Service
      metadata:
        labels:
          clusterfn.dev/function: node-rollout
          networking.knative.dev/visibility: cluster-local
        name: node-rollout
        namespace: $(CLUSTERFN_NAMESPACE)
      spec:
        template:
          metadata:
            annotations:
              autoscaling.knative.dev/max-scale: "4"
              autoscaling.knative.dev/min-scale: "0"
              autoscaling.knative.dev/window: 6s
            labels:
              clusterfn.dev/function: node-rollout
          spec:
            containers:
            - env:
              - name: CLUSTERFN_NAMESPACE
                value: $(CLUSTERFN_NAMESPACE)
              - name: CLUSTERFN_SELF_URL
                value: http://node-rollout.$(CLUSTERFN_NAMESPACE).svc
              - name: GOMEMLIMIT
                value: 96MiB
              envFrom:
              - configMapRef:
                  name: $(SETTINGS)
              image: registry/node-rollout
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
            serviceAccountName: node-rollout
            timeoutSeconds: 60
    - apiVersion: eventing.knative.dev/v1
      kind: Broker
      metadata:
        labels:
          clusterfn.dev/function: node-rollout
        name: node-rollout
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: eventing.knative.dev/v1
      kind: Trigger
      metadata:
        labels:
          clusterfn.dev/function: node-rollout
          clusterfn.dev/layout: per-function
        name: node-rollout
        namespace: $(CLUSTERFN_NAMESPACE)
      spec:
        broker: node-rollout
        delivery:
          backoffDelay: PT0.2S
          backoffPolicy: exponential
          retry: 3
          timeout: PT10S
        filters:
        - exact:
            clusterfn: node-rollout
        - any:
          - exact:
              kind: NodeRollout
          - exact:
              kind: Node
              type: dev.knative.apiserver.ref.add
          - exact:
              kind: NodeMaintenance
          - exact:
              kind: Job
          - exact:
              type: dev.knative.sources.ping
        subscriber:
          ref:
            apiVersion: serving.knative.dev/v1
            kind: Service
            name: node-rollout
    - apiVersion: sources.knative.dev/v1
      kind: ApiServerSource
      metadata:
        labels:
          clusterfn.dev/function: node-rollout
          clusterfn.dev/layout: per-function
        name: node-rollout
        namespace: $(CLUSTERFN_NAMESPACE)
      spec:
        ceOverrides:
          extensions:
            clusterfn: node-rollout
        mode: Reference
        namespaceSelector:
          matchExpressions:
          - key: kubernetes.io/metadata.name
            operator: In
            values:
            - $(CLUSTERFN_NAMESPACE)
        resources:
        - apiVersion: clusterfn.dev/v1alpha1
          kind: NodeRollout
        - apiVersion: v1
          kind: Node
        serviceAccountName: node-rollout-source
        sink:
          ref:
            apiVersion: eventing.knative.dev/v1
            kind: Broker
            name: node-rollout
    - apiVersion: sources.knative.dev/v1
      kind: ApiServerSource
      metadata:
        labels:
          clusterfn.dev/function: node-rollout
          clusterfn.dev/layout: per-function
        name: node-rollout-nodemaintenances
        namespace: $(CLUSTERFN_NAMESPACE)
      spec:
        ceOverrides:
          extensions:
            clusterfn: node-rollout
        mode: Resource
        namespaceSelector:
          matchExpressions:
          - key: kubernetes.io/metadata.name
            operator: In
            values:
            - $(CLUSTERFN_NAMESPACE)
        resources:
        - apiVersion: maintenance.nvidia.com/v1alpha1
          kind: NodeMaintenance
          selector:
            matchExpressions:
            - key: clusterfn.dev/rollout
              operator: Exists
        - apiVersion: batch/v1
          kind: Job
          selector:
            matchExpressions:
            - key: clusterfn.dev/rollout
              operator: Exists
        serviceAccountName: node-rollout-source
        sink:
          ref:
            apiVersion: eventing.knative.dev/v1
            kind: Broker
            name: node-rollout
    - apiVersion: sources.knative.dev/v1
      kind: PingSource
      metadata:
        labels:
          clusterfn.dev/function: node-rollout
          clusterfn.dev/layout: per-function
        name: node-rollout-sweep
        namespace: $(CLUSTERFN_NAMESPACE)
      spec:
        ceOverrides:
          extensions:
            clusterfn: node-rollout
        contentType: application/json
        data: '{}'
        schedule: 4 1-59/10 * * * *
        sink:
          ref:
            apiVersion: eventing.knative.dev/v1
            kind: Broker
            name: node-rollout
  standalone:
    doctor:
    - apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          clusterfn.dev/function: node-rollout
        name: node-rollout-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        labels:
          clusterfn.dev/function: node-rollout
        name: $(CLUSTERFN_NAMESPACE)-node-rollout-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
      rules:
      - apiGroups:
        - batch
        resources:
        - jobs
        verbs:
        - get
        - list
      - apiGroups:
        - clusterfn.dev
        resources:
        - noderollouts
        verbs:
        - get
        - list
      - apiGroups:
        - maintenance.nvidia.com
        resources:
        - nodemaintenances
        verbs:
        - get
        - list
      - apiGroups:
        - ""
        resourceNames:
        - node-rollout-state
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
        - node-rollout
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
        - node-rollout
        resources:
        - networkpolicies
        verbs:
        - get
      - apiGroups:
        - ""
        resourceNames:
        - node-rollout-source
        resources:
        - serviceaccounts
        verbs:
        - get
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata:
        labels:
          clusterfn.dev/function: node-rollout
        name: $(CLUSTERFN_NAMESPACE)-node-rollout-doctor
      rules:
      - apiGroups:
        - ""
        resources:
        - pods
        verbs:
        - list
      - apiGroups:
        - apps
        resources:
        - daemonsets
        verbs:
        - get
        - list
      - apiGroups:
        - apps
        resources:
        - deployments
        verbs:
        - get
      - apiGroups:
        - apps
        resources:
        - replicasets
        verbs:
        - get
      - apiGroups:
        - apps
        resources:
        - statefulsets
        verbs:
        - get
      - apiGroups:
        - ""
        resources:
        - replicationcontrollers
        verbs:
        - get
      - apiGroups:
        - maintenance.nvidia.com
        resources:
        - nodemaintenances
        verbs:
        - list
      - apiGroups:
        - ""
        resources:
        - nodes
        verbs:
        - get
        - list
      - apiGroups:
        - clusterfn.dev
        resources:
        - noderollouts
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
          clusterfn.dev/function: node-rollout
        name: $(CLUSTERFN_NAMESPACE)-node-rollout-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: $(CLUSTERFN_NAMESPACE)-node-rollout-doctor
      subjects:
      - kind: ServiceAccount
        name: node-rollout-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata:
        labels:
          clusterfn.dev/function: node-rollout
        name: $(CLUSTERFN_NAMESPACE)-node-rollout-doctor
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: ClusterRole
        name: $(CLUSTERFN_NAMESPACE)-node-rollout-doctor
      subjects:
      - kind: ServiceAccount
        name: node-rollout-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: batch/v1
      kind: CronJob
      metadata:
        labels:
          clusterfn.dev/function: node-rollout
        name: node-rollout-doctor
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
                  - node-rollout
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
                serviceAccountName: node-rollout-doctor
        schedule: 4-59/10 * * * *
        startingDeadlineSeconds: 300
        successfulJobsHistoryLimit: 1
    function:
    - apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          clusterfn.dev/function: node-rollout
        name: node-rollout
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        labels:
          clusterfn.dev/function: node-rollout
        name: $(CLUSTERFN_NAMESPACE)-node-rollout
        namespace: $(CLUSTERFN_NAMESPACE)
      rules:
      - apiGroups:
        - clusterfn.dev
        resources:
        - noderollouts
        verbs:
        - get
        - list
        - patch
        - watch
      - apiGroups:
        - clusterfn.dev
        resources:
        - noderollouts/status
        verbs:
        - patch
      - apiGroups:
        - maintenance.nvidia.com
        resources:
        - nodemaintenances
        verbs:
        - create
        - delete
        - get
        - list
        - patch
        - watch
      - apiGroups:
        - maintenance.nvidia.com
        resources:
        - nodemaintenances/status
        verbs:
        - patch
      - apiGroups:
        - batch
        resources:
        - jobs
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
        - pods
        verbs:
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
        resourceNames:
        - node-rollout-state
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
          clusterfn.dev/function: node-rollout
        name: $(CLUSTERFN_NAMESPACE)-node-rollout
      rules:
      - apiGroups:
        - ""
        resources:
        - pods
        verbs:
        - list
      - apiGroups:
        - apps
        resources:
        - daemonsets
        verbs:
        - get
        - list
      - apiGroups:
        - apps
        resources:
        - deployments
        verbs:
        - get
      - apiGroups:
        - apps
        resources:
        - replicasets
        verbs:
        - get
      - apiGroups:
        - apps
        resources:
        - statefulsets
        verbs:
        - get
      - apiGroups:
        - ""
        resources:
        - replicationcontrollers
        verbs:
        - get
      - apiGroups:
        - maintenance.nvidia.com
        resources:
        - nodemaintenances
        verbs:
        - list
      - apiGroups:
        - ""
        resources:
        - nodes
        verbs:
        - get
        - list
        - watch
      - apiGroups:
        - ""
        resources:
        - nodes/status
        verbs:
        - patch
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        labels:
          clusterfn.dev/function: node-rollout
        name: $(CLUSTERFN_NAMESPACE)-node-rollout
        namespace: $(CLUSTERFN_NAMESPACE)
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: $(CLUSTERFN_NAMESPACE)-node-rollout
      subjects:
      - kind: ServiceAccount
        name: node-rollout
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata:
        labels:
          clusterfn.dev/function: node-rollout
        name: $(CLUSTERFN_NAMESPACE)-node-rollout
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: ClusterRole
        name: $(CLUSTERFN_NAMESPACE)-node-rollout
      subjects:
      - kind: ServiceAccount
        name: node-rollout
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: v1
      kind: ConfigMap
      metadata:
        labels:
          clusterfn.dev/function: node-rollout
        name: $(SETTINGS)
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: apps/v1
      kind: Deployment
      metadata:
        labels:
          clusterfn.dev/function: node-rollout
        name: node-rollout
        namespace: $(CLUSTERFN_NAMESPACE)
      spec:
        replicas: 1
        selector:
          matchLabels:
            clusterfn.dev/function: node-rollout
            clusterfn.dev/runtime: standalone
        template:
          metadata:
            labels:
              clusterfn.dev/function: node-rollout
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
              image: registry/node-rollout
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
            serviceAccountName: node-rollout
            terminationGracePeriodSeconds: 60
    - apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata:
        labels:
          clusterfn.dev/function: node-rollout
        name: node-rollout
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
            clusterfn.dev/function: node-rollout
            clusterfn.dev/runtime: standalone
        policyTypes:
        - Ingress
places: {}
schedules:
  "60": 4 0-59/1 * * * *
  "120": 4 1-59/2 * * * *
  "180": 4 1-59/3 * * * *
  "240": 4 1-59/4 * * * *
  "300": 4 1-59/5 * * * *
  "360": 4 1-59/6 * * * *
  "600": 4 1-59/10 * * * *
  "720": 4 1-59/12 * * * *
  "900": 4 1-59/15 * * * *
  "1200": 4 1-59/20 * * * *
  "1800": 4 1-59/30 * * * *
  "3600": 4 1 0-23/1 * * *
  "7200": 4 1 1-23/2 * * *
  "10800": 4 1 1-23/3 * * *
  "14400": 4 1 1-23/4 * * *
  "21600": 4 1 1-23/6 * * *
  "28800": 4 1 5-23/8 * * *
  "43200": 4 1 1-23/12 * * *
  "86400": 4 1 13-23/24 * * *
settings:
  CLUSTERFN_MIN_READY_SECONDS: "30"
  CLUSTERFN_MODE: apply
  CLUSTERFN_PROTECT_CONTROL_PLANE: "true"
  CLUSTERFN_ZONE_LABEL: topology.kubernetes.io/zone
sourcesAtHome: {}
