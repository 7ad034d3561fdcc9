# Rendered by clusterfn manifests, which replaces edits. Checksum: 0ee42e92
fixed:
  CLUSTERFN_WATCH_NAMESPACES: ""
hasCRDs: true
image: node-maintenance
objects:
  knative:
    doctor:
    - apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          clusterfn.dev/function: node-maintenance
        name: node-maintenance-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        labels:
          clusterfn.dev/function: node-maintenance
        name: $(CLUSTERFN_NAMESPACE)-node-maintenance-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
      rules:
      - apiGroups:
        - ""
        resourceNames:
        - node-maintenance-state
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
        - node-maintenance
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
          clusterfn.dev/function: node-maintenance
        name: $(CLUSTERFN_NAMESPACE)-node-maintenance-doctor
      rules:
      - apiGroups:
        - ""
        resources:
        - pods
        verbs:
        - get
        - list
      - apiGroups:
        - apps
        resources:
        - daemonsets
        verbs:
        - get
      - apiGroups:
        - policy
        resources:
        - poddisruptionbudgets
        verbs:
        - list
      - apiGroups:
        - ""
        resources:
        - persistentvolumeclaims
        verbs:
        - get
      - apiGroups:
        - storage.k8s.io
        resources:
        - volumeattachments
        verbs:
        - list
      - apiGroups:
        - config.openshift.io
        resourceNames:
        - cluster
        resources:
        - infrastructures
        verbs:
        - get
      - apiGroups:
        - machineconfiguration.openshift.io
        resources:
        - machineconfigs
        verbs:
        - get
      - apiGroups:
        - machineconfiguration.openshift.io
        resources:
        - machineconfigpools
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
        - maintenance.nvidia.com
        resources:
        - maintenanceoperatorconfigs
        verbs:
        - get
        - list
      - apiGroups:
        - ""
        resources:
        - nodes
        verbs:
        - get
        - list
      - apiGroups:
        - admissionregistration.k8s.io
        resources:
        - validatingwebhookconfigurations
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
          clusterfn.dev/function: node-maintenance
        name: $(CLUSTERFN_NAMESPACE)-node-maintenance-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: $(CLUSTERFN_NAMESPACE)-node-maintenance-doctor
      subjects:
      - kind: ServiceAccount
        name: node-maintenance-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata:
        labels:
          clusterfn.dev/function: node-maintenance
        name: $(CLUSTERFN_NAMESPACE)-node-maintenance-doctor
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: ClusterRole
        name: $(CLUSTERFN_NAMESPACE)-node-maintenance-doctor
      subjects:
      - kind: ServiceAccount
        name: node-maintenance-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: batch/v1
      kind: CronJob
      metadata:
        labels:
          clusterfn.dev/function: node-maintenance
        name: node-maintenance-doctor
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
                  - node-maintenance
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
                serviceAccountName: node-maintenance-doctor
        schedule: 5-59/10 * * * *
        startingDeadlineSeconds: 300
        successfulJobsHistoryLimit: 1
    function:
    - apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          clusterfn.dev/function: node-maintenance
        name: node-maintenance
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          clusterfn.dev/function: node-maintenance
        name: node-maintenance-source
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        labels:
          clusterfn.dev/function: node-maintenance
        name: $(CLUSTERFN_NAMESPACE)-node-maintenance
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
          clusterfn.dev/function: node-maintenance
        name: $(CLUSTERFN_NAMESPACE)-node-maintenance
        namespace: $(CLUSTERFN_NAMESPACE)
      rules:
      - apiGroups:
        - ""
        resourceNames:
        - node-maintenance-state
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
          clusterfn.dev/function: node-maintenance
        name: $(CLUSTERFN_NAMESPACE)-node-maintenance
      rules:
      - apiGroups:
        - maintenance.nvidia.com
        resources:
        - nodemaintenances
        verbs:
        - delete
        - get
        - list
        - patch
      - apiGroups:
        - maintenance.nvidia.com
        resources:
        - nodemaintenances/status
        verbs:
        - patch
      - apiGroups:
        - ""
        resources:
        - nodes
        verbs:
        - get
        - list
        - patch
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
        - pods/eviction
        verbs:
        - create
      - apiGroups:
        - apps
        resources:
        - daemonsets
        verbs:
        - get
      - apiGroups:
        - policy
        resources:
        - poddisruptionbudgets
        verbs:
        - list
      - apiGroups:
        - ""
        resources:
        - persistentvolumeclaims
        verbs:
        - get
      - apiGroups:
        - storage.k8s.io
        resources:
        - volumeattachments
        verbs:
        - list
        - watch
      - apiGroups:
        - config.openshift.io
        resourceNames:
        - cluster
        resources:
        - infrastructures
        verbs:
        - get
      - apiGroups:
        - machineconfiguration.openshift.io
        resources:
        - machineconfigs
        verbs:
        - get
      - apiGroups:
        - machineconfiguration.openshift.io
        resources:
        - machineconfigpools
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
        - maintenance.nvidia.com
        resources:
        - maintenanceoperatorconfigs
        verbs:
        - get
        - list
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata:
        labels:
          clusterfn.dev/function: node-maintenance
        name: $(CLUSTERFN_NAMESPACE)-node-maintenance-source
      rules:
      - apiGroups:
        - maintenance.nvidia.com
        resources:
        - nodemaintenances
        verbs:
        - get
        - list
        - watch
      - apiGroups:
        - maintenance.nvidia.com
        resources:
        - maintenanceoperatorconfigs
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
          clusterfn.dev/function: node-maintenance
        name: $(CLUSTERFN_NAMESPACE)-node-maintenance
        namespace: default
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: $(CLUSTERFN_NAMESPACE)-node-maintenance
      subjects:
      - kind: ServiceAccount
        name: node-maintenance
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        labels:
          clusterfn.dev/function: node-maintenance
        name: $(CLUSTERFN_NAMESPACE)-node-maintenance
        namespace: $(CLUSTERFN_NAMESPACE)
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: $(CLUSTERFN_NAMESPACE)-node-maintenance
      subjects:
      - kind: ServiceAccount
        name: node-maintenance
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata:
        labels:
          clusterfn.dev/function: node-maintenance
        name: $(CLUSTERFN_NAMESPACE)-node-maintenance
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: ClusterRole
        name: $(CLUSTERFN_NAMESPACE)-node-maintenance
      subjects:
      - kind: ServiceAccount
        name: node-maintenance
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata:
        labels:
          clusterfn.dev/function: node-maintenance
        name: $(CLUSTERFN_NAMESPACE)-node-maintenance-source
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: ClusterRole
        name: $(CLUSTERFN_NAMESPACE)-node-maintenance-source
      subjects:
      - kind: ServiceAccount
        name: node-maintenance-source
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: v1
      kind: ConfigMap
      metadata:
        labels:
          clusterfn.dev/function: node-maintenance
        name: $(SETTINGS)
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: serving.knative.dev/v1
      kind: Service
      metadata:
        labels:
          clusterfn.dev/function: node-maintenance
          networking.knative.dev/visibility: cluster-local
        name: node-maintenance
        namespace: $(CLUSTERFN_NAMESPACE)
      spec:
        template:
          metadata:
            annotations:
              autoscaling.knative.dev/max-scale: "4"
              autoscaling.knative.dev/min-scale: "0"
              autoscaling.knative.dev/window: 6s
            labels:
              clusterfn.dev/function: node-maintenance
          spec:
            containers:
            - env:
              - name: CLUSTERFN_NAMESPACE
                value: $(CLUSTERFN_NAMESPACE)
              - name: CLUSTERFN_SELF_URL
                value: http://node-maintenance.$(CLUSTERFN_NAMESPACE).svc
              - name: GOMEMLIMIT
                value: 96MiB
              envFrom:
              - configMapRef:
                  name: $(SETTINGS)
              image: registry/node-maintenance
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
            serviceAccountName: node-maintenance
            timeoutSeconds: 60
    - apiVersion: eventing.knative.dev/v1
      kind: Broker
      metadata:
        labels:
          clusterfn.dev/function: node-maintenance
        name: node-maintenance
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: eventing.knative.dev/v1
      kind: Trigger
      metadata:
        labels:
          clusterfn.dev/function: node-maintenance
          clusterfn.dev/layout: per-function
        name: node-maintenance
        namespace: $(CLUSTERFN_NAMESPACE)
      spec:
        broker: node-maintenance
        delivery:
          backoffDelay: PT0.2S
          backoffPolicy: exponential
          retry: 3
          timeout: PT10S
        filters:
        - exact:
            clusterfn: node-maintenance
        - any:
          - exact:
              kind: NodeMaintenance
          - exact:
              kind: MaintenanceOperatorConfig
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
            name: node-maintenance
    - apiVersion: sources.knative.dev/v1
      kind: ApiServerSource
      metadata:
        labels:
          clusterfn.dev/function: node-maintenance
          clusterfn.dev/layout: per-function
        name: node-maintenance
        namespace: $(CLUSTERFN_NAMESPACE)
      spec:
        ceOverrides:
          extensions:
            clusterfn: node-maintenance
        mode: Resource
        namespaceSelector: {}
        resources:
        - apiVersion: maintenance.nvidia.com/v1alpha1
          kind: NodeMaintenance
        - apiVersion: maintenance.nvidia.com/v1alpha1
          kind: MaintenanceOperatorConfig
        - apiVersion: v1
          kind: Namespace
        serviceAccountName: node-maintenance-source
        sink:
          ref:
            apiVersion: eventing.knative.dev/v1
            kind: Broker
            name: node-maintenance
    - apiVersion: sources.knative.dev/v1
      kind: PingSource
      metadata:
        labels:
          clusterfn.dev/function: node-maintenance
          clusterfn.dev/layout: per-function
        name: node-maintenance-sweep
        namespace: $(CLUSTERFN_NAMESPACE)
      spec:
        ceOverrides:
          extensions:
            clusterfn: node-maintenance
        contentType: application/json
        data: '{}'
        schedule: 19 6-59/10 * * * *
        sink:
          ref:
            apiVersion: eventing.knative.dev/v1
            kind: Broker
            name: node-maintenance
  standalone:
    doctor:
    - apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          clusterfn.dev/function: node-maintenance
        name: node-maintenance-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        labels:
          clusterfn.dev/function: node-maintenance
        name: $(CLUSTERFN_NAMESPACE)-node-maintenance-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
      rules:
      - apiGroups:
        - ""
        resourceNames:
        - node-maintenance-state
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
        - node-maintenance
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
        - node-maintenance
        resources:
        - networkpolicies
        verbs:
        - get
      - apiGroups:
        - ""
        resourceNames:
        - node-maintenance-source
        resources:
        - serviceaccounts
        verbs:
        - get
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata:
        labels:
          clusterfn.dev/function: node-maintenance
        name: $(CLUSTERFN_NAMESPACE)-node-maintenance-doctor
      rules:
      - apiGroups:
        - ""
        resources:
        - pods
        verbs:
        - get
        - list
      - apiGroups:
        - apps
        resources:
        - daemonsets
        verbs:
        - get
      - apiGroups:
        - policy
        resources:
        - poddisruptionbudgets
        verbs:
        - list
      - apiGroups:
        - ""
        resources:
        - persistentvolumeclaims
        verbs:
        - get
      - apiGroups:
        - storage.k8s.io
        resources:
        - volumeattachments
        verbs:
        - list
      - apiGroups:
        - config.openshift.io
        resourceNames:
        - cluster
        resources:
        - infrastructures
        verbs:
        - get
      - apiGroups:
        - machineconfiguration.openshift.io
        resources:
        - machineconfigs
        verbs:
        - get
      - apiGroups:
        - machineconfiguration.openshift.io
        resources:
        - machineconfigpools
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
        - maintenance.nvidia.com
        resources:
        - maintenanceoperatorconfigs
        verbs:
        - get
        - list
      - apiGroups:
        - ""
        resources:
        - nodes
        verbs:
        - get
        - list
      - apiGroups:
        - admissionregistration.k8s.io
        resources:
        - validatingwebhookconfigurations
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
          clusterfn.dev/function: node-maintenance
        name: $(CLUSTERFN_NAMESPACE)-node-maintenance-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: $(CLUSTERFN_NAMESPACE)-node-maintenance-doctor
      subjects:
      - kind: ServiceAccount
        name: node-maintenance-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata:
        labels:
          clusterfn.dev/function: node-maintenance
        name: $(CLUSTERFN_NAMESPACE)-node-maintenance-doctor
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: ClusterRole
        name: $(CLUSTERFN_NAMESPACE)-node-maintenance-doctor
      subjects:
      - kind: ServiceAccount
        name: node-maintenance-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: batch/v1
      kind: CronJob
      metadata:
        labels:
          clusterfn.dev/function: node-maintenance
        name: node-maintenance-doctor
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
                  - node-maintenance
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
                serviceAccountName: node-maintenance-doctor
        schedule: 5-59/10 * * * *
        startingDeadlineSeconds: 300
        successfulJobsHistoryLimit: 1
    function:
    - apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          clusterfn.dev/function: node-maintenance
        name: node-maintenance
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        labels:
          clusterfn.dev/function: node-maintenance
        name: $(CLUSTERFN_NAMESPACE)-node-maintenance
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
          clusterfn.dev/function: node-maintenance
        name: $(CLUSTERFN_NAMESPACE)-node-maintenance
        namespace: $(CLUSTERFN_NAMESPACE)
      rules:
      - apiGroups:
        - ""
        resourceNames:
        - node-maintenance-state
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
          clusterfn.dev/function: node-maintenance
        name: $(CLUSTERFN_NAMESPACE)-node-maintenance
      rules:
      - apiGroups:
        - maintenance.nvidia.com
        resources:
        - nodemaintenances
        verbs:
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
        - ""
        resources:
        - nodes
        verbs:
        - get
        - list
        - patch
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
        - pods/eviction
        verbs:
        - create
      - apiGroups:
        - apps
        resources:
        - daemonsets
        verbs:
        - get
      - apiGroups:
        - policy
        resources:
        - poddisruptionbudgets
        verbs:
        - list
      - apiGroups:
        - ""
        resources:
        - persistentvolumeclaims
        verbs:
        - get
      - apiGroups:
        - storage.k8s.io
        resources:
        - volumeattachments
        verbs:
        - list
        - watch
      - apiGroups:
        - config.openshift.io
        resourceNames:
        - cluster
        resources:
        - infrastructures
        verbs:
        - get
      - apiGroups:
        - machineconfiguration.openshift.io
        resources:
        - machineconfigs
        verbs:
        - get
      - apiGroups:
        - machineconfiguration.openshift.io
        resources:
        - machineconfigpools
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
        - maintenance.nvidia.com
        resources:
        - maintenanceoperatorconfigs
        verbs:
        - get
        - list
        - watch
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        labels:
          clusterfn.dev/function: node-maintenance
        name: $(CLUSTERFN_NAMESPACE)-node-maintenance
        namespace: default
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: $(CLUSTERFN_NAMESPACE)-node-maintenance
      subjects:
      - kind: ServiceAccount
        name: node-maintenance
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        labels:
          clusterfn.dev/function: node-maintenance
        name: $(CLUSTERFN_NAMESPACE)-node-maintenance
        namespace: $(CLUSTERFN_NAMESPACE)
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: $(CLUSTERFN_NAMESPACE)-node-maintenance
      subjects:
      - kind: ServiceAccount
        name: node-maintenance
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata:
        labels:
          clusterfn.dev/function: node-maintenance
        name: $(CLUSTERFN_NAMESPACE)-node-maintenance
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: ClusterRole
        name: $(CLUSTERFN_NAMESPACE)-node-maintenance
      subjects:
      - kind: ServiceAccount
        name: node-maintenance
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: v1
      kind: ConfigMap
      metadata:
        labels:
          clusterfn.dev/function: node-maintenance
        name: $(SETTINGS)
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: apps/v1
      kind: Deployment
      metadata:
        labels:
          clusterfn.dev/function: node-maintenance
        name: node-maintenance
        namespace: $(CLUSTERFN_NAMESPACE)
      spec:
        replicas: 1
        selector:
          matchLabels:
            clusterfn.dev/function: node-maintenance
            clusterfn.dev/runtime: standalone
        template:
          metadata:
            labels:
              clusterfn.dev/function: node-maintenance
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
              image: registry/node-maintenance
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
            serviceAccountName: node-maintenance
            terminationGracePeriodSeconds: 60
    - apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata:
        labels:
          clusterfn.dev/function: node-maintenance
        name: node-maintenance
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
            clusterfn.dev/function: node-maintenance
            clusterfn.dev/runtime: standalone
        policyTypes:
        - Ingress
places: {}
schedules:
  "60": 19 0-59/1 * * * *
  "120": 19 0-59/2 * * * *
  "180": 19 1-59/3 * * * *
  "240": 19 2-59/4 * * * *
  "300": 19 1-59/5 * * * *
  "360": 19 4-59/6 * * * *
  "600": 19 6-59/10 * * * *
  "720": 19 10-59/12 * * * *
  "900": 19 1-59/15 * * * *
  "1200": 19 6-59/20 * * * *
  "1800": 19 16-59/30 * * * *
  "3600": 19 46 0-23/1 * * *
  "7200": 19 46 1-23/2 * * *
  "10800": 19 46 1-23/3 * * *
  "14400": 19 46 1-23/4 * * *
  "21600": 19 46 1-23/6 * * *
  "28800": 19 46 1-23/8 * * *
  "43200": 19 46 1-23/12 * * *
  "86400": 19 46 1-23/24 * * *
settings:
  CLUSTERFN_BLOCK_SCALE_DOWN: "false"
  CLUSTERFN_CONFIG_NAMESPACE: ""
  CLUSTERFN_KNATIVE_NAMESPACES: knative-serving,knative-eventing,kourier-system,knative-serving-ingress
  CLUSTERFN_MAX_PER_ZONE: "0"
  CLUSTERFN_MODE: apply
  CLUSTERFN_PROTECT_CONTROL_PLANE: "true"
  CLUSTERFN_WAIT_FOR_DETACH: "false"
  CLUSTERFN_WATCH_NAMESPACES: ""
  CLUSTERFN_ZONE_LABEL: topology.kubernetes.io/zone
sourcesAtHome: {}
