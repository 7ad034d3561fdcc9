# Rendered by clusterfn manifests, which replaces edits. Checksum: 9663d04d
fixed: {}
hasCRDs: false
image: volume-claim
objects:
  knative:
    doctor:
    - apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          clusterfn.dev/function: volume-claim
        name: volume-claim-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        labels:
          clusterfn.dev/function: volume-claim
        name: $(CLUSTERFN_NAMESPACE)-volume-claim-doctor
        namespace: $(CLUSTERFN_OPENEBS_NAMESPACE)
      rules:
      - apiGroups:
        - cstor.openebs.io
        resources:
        - cstorvolumes
        verbs:
        - get
        - list
      - apiGroups:
        - cstor.openebs.io
        resources:
        - cstorvolumereplicas
        verbs:
        - get
        - list
      - apiGroups:
        - cstor.openebs.io
        resources:
        - cstorpoolinstances
        verbs:
        - list
      - apiGroups:
        - cstor.openebs.io
        resources:
        - cstorvolumepolicies
        verbs:
        - get
        - list
      - apiGroups:
        - cstor.openebs.io
        resources:
        - cstorvolumeconfigs
        verbs:
        - get
        - list
      - apiGroups:
        - ""
        resources:
        - services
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
        - policy
        resources:
        - poddisruptionbudgets
        verbs:
        - get
        - list
      - apiGroups:
        - ""
        resources:
        - serviceaccounts
        verbs:
        - get
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        labels:
          clusterfn.dev/function: volume-claim
        name: $(CLUSTERFN_NAMESPACE)-volume-claim-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
      rules:
      - apiGroups:
        - ""
        resourceNames:
        - volume-claim-state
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
        - volume-claim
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
          clusterfn.dev/function: volume-claim
        name: $(CLUSTERFN_NAMESPACE)-volume-claim-doctor
      rules:
      - apiGroups:
        - admissionregistration.k8s.io
        resourceNames:
        - openebs-cstor-validation-webhook
        resources:
        - validatingwebhookconfigurations
        verbs:
        - get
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
          clusterfn.dev/function: volume-claim
        name: $(CLUSTERFN_NAMESPACE)-volume-claim-doctor
        namespace: $(CLUSTERFN_OPENEBS_NAMESPACE)
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: $(CLUSTERFN_NAMESPACE)-volume-claim-doctor
      subjects:
      - kind: ServiceAccount
        name: volume-claim-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        labels:
          clusterfn.dev/function: volume-claim
        name: $(CLUSTERFN_NAMESPACE)-volume-claim-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: $(CLUSTERFN_NAMESPACE)-volume-claim-doctor
      subjects:
      - kind: ServiceAccount
        name: volume-claim-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata:
        labels:
          clusterfn.dev/function: volume-claim
        name: $(CLUSTERFN_NAMESPACE)-volume-claim-doctor
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: ClusterRole
        name: $(CLUSTERFN_NAMESPACE)-volume-claim-doctor
      subjects:
      - kind: ServiceAccount
        name: volume-claim-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: batch/v1
      kind: CronJob
      metadata:
        labels:
          clusterfn.dev/function: volume-claim
        name: volume-claim-doctor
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
                  - volume-claim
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
                serviceAccountName: volume-claim-doctor
        schedule: 1-59/10 * * * *
        startingDeadlineSeconds: 300
        successfulJobsHistoryLimit: 1
    function:
    - apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          clusterfn.dev/function: volume-claim
        name: volume-claim
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          clusterfn.dev/function: volume-claim
        name: volume-claim-source
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        labels:
          clusterfn.dev/function: volume-claim
        name: $(CLUSTERFN_NAMESPACE)-volume-claim
        namespace: $(CLUSTERFN_OPENEBS_NAMESPACE)
      rules:
      - apiGroups:
        - cstor.openebs.io
        resources:
        - cstorvolumeconfigs
        verbs:
        - get
        - list
        - patch
      - apiGroups:
        - cstor.openebs.io
        resources:
        - cstorvolumes
        verbs:
        - create
        - get
        - patch
      - apiGroups:
        - cstor.openebs.io
        resources:
        - cstorvolumereplicas
        verbs:
        - create
        - delete
        - get
        - list
        - watch
      - apiGroups:
        - cstor.openebs.io
        resources:
        - cstorpoolinstances
        verbs:
        - list
        - watch
      - apiGroups:
        - cstor.openebs.io
        resources:
        - cstorvolumepolicies
        verbs:
        - get
      - apiGroups:
        - apps
        resources:
        - deployments
        verbs:
        - create
        - get
        - patch
      - apiGroups:
        - policy
        resources:
        - poddisruptionbudgets
        verbs:
        - create
        - delete
        - get
        - list
        - patch
      - apiGroups:
        - cstor.openebs.io
        resources:
        - cstorvolumes/finalizers
        verbs:
        - update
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
        - services
        verbs:
        - create
        - get
      - apiGroups:
        - cstor.openebs.io
        resources:
        - cstorvolumeconfigs/finalizers
        verbs:
        - update
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        labels:
          clusterfn.dev/function: volume-claim
        name: $(CLUSTERFN_NAMESPACE)-volume-claim-source
        namespace: $(CLUSTERFN_OPENEBS_NAMESPACE)
      rules:
      - apiGroups:
        - cstor.openebs.io
        resources:
        - cstorvolumeconfigs
        verbs:
        - get
        - list
        - watch
      - apiGroups:
        - cstor.openebs.io
        resources:
        - cstorvolumes
        verbs:
        - get
        - list
        - watch
      - apiGroups:
        - cstor.openebs.io
        resources:
        - cstorpoolinstances
        verbs:
        - get
        - list
        - watch
      - apiGroups:
        - cstor.openebs.io
        resources:
        - cstorvolumepolicies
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
        - apps
        resources:
        - deployments
        verbs:
        - get
        - list
        - watch
      - apiGroups:
        - policy
        resources:
        - poddisruptionbudgets
        verbs:
        - get
        - list
        - watch
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        labels:
          clusterfn.dev/function: volume-claim
        name: $(CLUSTERFN_NAMESPACE)-volume-claim
        namespace: $(CLUSTERFN_NAMESPACE)
      rules:
      - apiGroups:
        - ""
        resourceNames:
        - volume-claim-state
        resources:
        - configmaps
        verbs:
        - create
        - get
        - patch
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        labels:
          clusterfn.dev/function: volume-claim
        name: $(CLUSTERFN_NAMESPACE)-volume-claim
        namespace: $(CLUSTERFN_OPENEBS_NAMESPACE)
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: $(CLUSTERFN_NAMESPACE)-volume-claim
      subjects:
      - kind: ServiceAccount
        name: volume-claim
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        labels:
          clusterfn.dev/function: volume-claim
        name: $(CLUSTERFN_NAMESPACE)-volume-claim-source
        namespace: $(CLUSTERFN_OPENEBS_NAMESPACE)
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: $(CLUSTERFN_NAMESPACE)-volume-claim-source
      subjects:
      - kind: ServiceAccount
        name: volume-claim-source
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        labels:
          clusterfn.dev/function: volume-claim
        name: $(CLUSTERFN_NAMESPACE)-volume-claim
        namespace: $(CLUSTERFN_NAMESPACE)
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: $(CLUSTERFN_NAMESPACE)-volume-claim
      subjects:
      - kind: ServiceAccount
        name: volume-claim
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: v1
      kind: ConfigMap
      metadata:
        labels:
          clusterfn.dev/function: volume-claim
        name: $(SETTINGS)
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: serving.knative.dev/v1
      kind: Service
      metadata:
        labels:
          clusterfn.dev/function: volume-claim
          networking.knative.dev/visibility: cluster-local
        name: volume-claim
        namespace: $(CLUSTERFN_NAMESPACE)
      spec:
        template:
          metadata:
            annotations:
              autoscaling.knative.dev/max-scale: "4"
              autoscaling.knative.dev/min-scale: "0"
              autoscaling.knative.dev/window: 6s
            labels:
              clusterfn.dev/function: volume-claim
          spec:
            containers:
            - env:
              - name: CLUSTERFN_NAMESPACE
                value: $(CLUSTERFN_NAMESPACE)
              - name: CLUSTERFN_SELF_URL
                value: http://volume-claim.$(CLUSTERFN_NAMESPACE).svc
              - name: GOMEMLIMIT
                value: 96MiB
              envFrom:
              - configMapRef:
                  name: $(SETTINGS)
              image: registry/volume-claim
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
            serviceAccountName: volume-claim
            timeoutSeconds: 60
    - apiVersion: eventing.knative.dev/v1
      kind: Broker
      metadata:
        labels:
          clusterfn.dev/function: volume-claim
        name: volume-claim
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: eventing.knative.dev/v1
      kind: Trigger
      metadata:
        labels:
          clusterfn.dev/function: volume-claim
          clusterfn.dev/layout: per-function
        name: volume-claim
        namespace: $(CLUSTERFN_NAMESPACE)
      spec:
        broker: volume-claim
        delivery:
          backoffDelay: PT0.2S
          backoffPolicy: exponential
          retry: 3
          timeout: PT10S
        filters:
        - exact:
            clusterfn: volume-claim
        - any:
          - exact:
              kind: CStorVolumeConfig
              type: dev.knative.apiserver.ref.add
          - exact:
              kind: CStorVolumeConfig
              type: dev.knative.apiserver.ref.update
          - exact:
              kind: CStorVolume
          - exact:
              kind: CStorPoolInstance
              type: dev.knative.apiserver.ref.add
          - exact:
              kind: CStorVolumePolicy
              type: dev.knative.apiserver.ref.add
          - exact:
              kind: CStorVolumePolicy
              type: dev.knative.apiserver.ref.update
          - exact:
              kind: Service
              type: dev.knative.apiserver.ref.delete
          - exact:
              kind: Deployment
              type: dev.knative.apiserver.ref.delete
          - exact:
              kind: PodDisruptionBudget
              type: dev.knative.apiserver.ref.add
          - exact:
              kind: PodDisruptionBudget
              type: dev.knative.apiserver.ref.delete
          - exact:
              type: dev.knative.sources.ping
        subscriber:
          ref:
            apiVersion: serving.knative.dev/v1
            kind: Service
            name: volume-claim
    - apiVersion: sources.knative.dev/v1
      kind: ApiServerSource
      metadata:
        labels:
          clusterfn.dev/function: volume-claim
          clusterfn.dev/layout: per-function
        name: volume-claim
        namespace: $(CLUSTERFN_NAMESPACE)
      spec:
        ceOverrides:
          extensions:
            clusterfn: volume-claim
        mode: Reference
        namespaceSelector:
          matchExpressions:
          - key: kubernetes.io/metadata.name
            operator: In
            values:
            - $(CLUSTERFN_OPENEBS_NAMESPACE)
        resources:
        - apiVersion: cstor.openebs.io/v1
          kind: CStorVolumeConfig
        - apiVersion: cstor.openebs.io/v1
          kind: CStorVolume
          selector:
            matchExpressions:
            - key: clusterfn.dev/changing
              operator: Exists
        - apiVersion: cstor.openebs.io/v1
          kind: CStorPoolInstance
          selector:
            matchExpressions:
            - key: openebs.io/cstor-pool-cluster
              operator: Exists
        - apiVersion: cstor.openebs.io/v1
          kind: CStorVolumePolicy
        - apiVersion: v1
          kind: Service
          selector:
            matchLabels:
              openebs.io/target-service: cstor-target-svc
        - apiVersion: apps/v1
          kind: Deployment
          selector:
            matchLabels:
              openebs.io/target: cstor-target
        - apiVersion: policy/v1
          kind: PodDisruptionBudget
          selector:
            matchExpressions:
            - key: openebs.io/cstor-pool-cluster
              operator: Exists
        serviceAccountName: volume-claim-source
        sink:
          ref:
            apiVersion: eventing.knative.dev/v1
            kind: Broker
            name: volume-claim
    - apiVersion: sources.knative.dev/v1
      kind: PingSource
      metadata:
        labels:
          clusterfn.dev/function: volume-claim
          clusterfn.dev/layout: per-function
        name: volume-claim-sweep
        namespace: $(CLUSTERFN_NAMESPACE)
      spec:
        ceOverrides:
          extensions:
            clusterfn: volume-claim
        contentType: application/json
        data: '{}'
        schedule: 7 9-59/10 * * * *
        sink:
          ref:
            apiVersion: eventing.knative.dev/v1
            kind: Broker
            name: volume-claim
  standalone:
    doctor:
    - apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          clusterfn.dev/function: volume-claim
        name: volume-claim-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        labels:
          clusterfn.dev/function: volume-claim
        name: $(CLUSTERFN_NAMESPACE)-volume-claim-doctor
        namespace: $(CLUSTERFN_OPENEBS_NAMESPACE)
      rules:
      - apiGroups:
        - cstor.openebs.io
        resources:
        - cstorvolumes
        verbs:
        - get
        - list
      - apiGroups:
        - cstor.openebs.io
        resources:
        - cstorvolumereplicas
        verbs:
        - get
        - list
      - apiGroups:
        - cstor.openebs.io
        resources:
        - cstorpoolinstances
        verbs:
        - list
      - apiGroups:
        - cstor.openebs.io
        resources:
        - cstorvolumepolicies
        verbs:
        - get
        - list
      - apiGroups:
        - cstor.openebs.io
        resources:
        - cstorvolumeconfigs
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
        - apps
        resources:
        - deployments
        verbs:
        - get
        - list
      - apiGroups:
        - policy
        resources:
        - poddisruptionbudgets
        verbs:
        - get
        - list
      - apiGroups:
        - ""
        resources:
        - serviceaccounts
        verbs:
        - get
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        labels:
          clusterfn.dev/function: volume-claim
        name: $(CLUSTERFN_NAMESPACE)-volume-claim-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
      rules:
      - apiGroups:
        - ""
        resourceNames:
        - volume-claim-state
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
        - volume-claim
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
        - volume-claim
        resources:
        - networkpolicies
        verbs:
        - get
      - apiGroups:
        - ""
        resourceNames:
        - volume-claim-source
        resources:
        - serviceaccounts
        verbs:
        - get
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata:
        labels:
          clusterfn.dev/function: volume-claim
        name: $(CLUSTERFN_NAMESPACE)-volume-claim-doctor
      rules:
      - apiGroups:
        - admissionregistration.k8s.io
        resourceNames:
        - openebs-cstor-validation-webhook
        resources:
        - validatingwebhookconfigurations
        verbs:
        - get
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
          clusterfn.dev/function: volume-claim
        name: $(CLUSTERFN_NAMESPACE)-volume-claim-doctor
        namespace: $(CLUSTERFN_OPENEBS_NAMESPACE)
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: $(CLUSTERFN_NAMESPACE)-volume-claim-doctor
      subjects:
      - kind: ServiceAccount
        name: volume-claim-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        labels:
          clusterfn.dev/function: volume-claim
        name: $(CLUSTERFN_NAMESPACE)-volume-claim-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: $(CLUSTERFN_NAMESPACE)-volume-claim-doctor
      subjects:
      - kind: ServiceAccount
        name: volume-claim-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata:
        labels:
          clusterfn.dev/function: volume-claim
        name: $(CLUSTERFN_NAMESPACE)-volume-claim-doctor
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: ClusterRole
        name: $(CLUSTERFN_NAMESPACE)-volume-claim-doctor
      subjects:
      - kind: ServiceAccount
        name: volume-claim-doctor
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: batch/v1
      kind: CronJob
      metadata:
        labels:
          clusterfn.dev/function: volume-claim
        name: volume-claim-doctor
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
                  - volume-claim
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
                serviceAccountName: volume-claim-doctor
        schedule: 1-59/10 * * * *
        startingDeadlineSeconds: 300
        successfulJobsHistoryLimit: 1
    function:
    - apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          clusterfn.dev/function: volume-claim
        name: volume-claim
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        labels:
          clusterfn.dev/function: volume-claim
        name: $(CLUSTERFN_NAMESPACE)-volume-claim
        namespace: $(CLUSTERFN_OPENEBS_NAMESPACE)
      rules:
      - apiGroups:
        - cstor.openebs.io
        resources:
        - cstorvolumeconfigs
        verbs:
        - get
        - list
        - patch
        - watch
      - apiGroups:
        - cstor.openebs.io
        resources:
        - cstorvolumes
        verbs:
        - create
        - get
        - list
        - patch
        - watch
      - apiGroups:
        - cstor.openebs.io
        resources:
        - cstorvolumereplicas
        verbs:
        - create
        - delete
        - get
        - list
        - watch
      - apiGroups:
        - cstor.openebs.io
        resources:
        - cstorpoolinstances
        verbs:
        - list
        - watch
      - apiGroups:
        - cstor.openebs.io
        resources:
        - cstorvolumepolicies
        verbs:
        - get
        - list
        - watch
      - apiGroups:
        - apps
        resources:
        - deployments
        verbs:
        - create
        - get
        - list
        - patch
        - watch
      - apiGroups:
        - policy
        resources:
        - poddisruptionbudgets
        verbs:
        - create
        - delete
        - get
        - list
        - patch
        - watch
      - apiGroups:
        - cstor.openebs.io
        resources:
        - cstorvolumes/finalizers
        verbs:
        - update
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
        - services
        verbs:
        - create
        - get
        - list
        - watch
      - apiGroups:
        - cstor.openebs.io
        resources:
        - cstorvolumeconfigs/finalizers
        verbs:
        - update
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        labels:
          clusterfn.dev/function: volume-claim
        name: $(CLUSTERFN_NAMESPACE)-volume-claim
        namespace: $(CLUSTERFN_NAMESPACE)
      rules:
      - apiGroups:
        - ""
        resourceNames:
        - volume-claim-state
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
          clusterfn.dev/function: volume-claim
        name: $(CLUSTERFN_NAMESPACE)-volume-claim
        namespace: $(CLUSTERFN_OPENEBS_NAMESPACE)
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: $(CLUSTERFN_NAMESPACE)-volume-claim
      subjects:
      - kind: ServiceAccount
        name: volume-claim
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        labels:
          clusterfn.dev/function: volume-claim
        name: $(CLUSTERFN_NAMESPACE)-volume-claim
        namespace: $(CLUSTERFN_NAMESPACE)
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: $(CLUSTERFN_NAMESPACE)-volume-claim
      subjects:
      - kind: ServiceAccount
        name: volume-claim
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: v1
      kind: ConfigMap
      metadata:
        labels:
          clusterfn.dev/function: volume-claim
        name: $(SETTINGS)
        namespace: $(CLUSTERFN_NAMESPACE)
    - apiVersion: apps/v1
      kind: Deployment
      metadata:
        labels:
          clusterfn.dev/function: volume-claim
        name: volume-claim
        namespace: $(CLUSTERFN_NAMESPACE)
      spec:
        replicas: 1
        selector:
          matchLabels:
            clusterfn.dev/function: volume-claim
            clusterfn.dev/runtime: standalone
        template:
          metadata:
            labels:
              clusterfn.dev/function: volume-claim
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
              image: registry/volume-claim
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
            serviceAccountName: volume-claim
            terminationGracePeriodSeconds: 60
    - apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata:
        labels:
          clusterfn.dev/function: volume-claim
        name: volume-claim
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
            clusterfn.dev/function: volume-claim
            clusterfn.dev/runtime: standalone
        policyTypes:
        - Ingress
places:
  CLUSTERFN_OPENEBS_NAMESPACE:
    default: openebs
    several: false
schedules:
  "60": 7 0-59/1 * * * *
  "120": 7 1-59/2 * * * *
  "180": 7 1-59/3 * * * *
  "240": 7 3-59/4 * * * *
  "300": 7 4-59/5 * * * *
  "360": 7 1-59/6 * * * *
  "600": 7 9-59/10 * * * *
  "720": 7 7-59/12 * * * *
  "900": 7 4-59/15 * * * *
  "1200": 7 19-59/20 * * * *
  "1800": 7 19-59/30 * * * *
  "3600": 7 19 0-23/1 * * *
  "7200": 7 19 0-23/2 * * *
  "10800": 7 19 1-23/3 * * *
  "14400": 7 19 2-23/4 * * *
  "21600": 7 19 4-23/6 * * *
  "28800": 7 19 2-23/8 * * *
  "43200": 7 19 10-23/12 * * *
  "86400": 7 19 10-23/24 * * *
settings:
  CLUSTERFN_BASE_DIR: /var/openebs
  CLUSTERFN_EXPORTER_IMAGE: ""
  CLUSTERFN_IMAGE_PULL_SECRETS: ""
  CLUSTERFN_MANAGER_IMAGE: ""
  CLUSTERFN_MODE: apply
  CLUSTERFN_OPENEBS_NAMESPACE: openebs
  CLUSTERFN_OPENEBS_VERSION: 3.6.0
  CLUSTERFN_TARGET_IMAGE: ""
  CLUSTERFN_TARGET_SERVICE_ACCOUNT: openebs-cstor-operator
sourcesAtHome: {}
