# Rendered by clusterfn manifests, which replaces edits. Checksum: 88fc5de4
canShare: true
doctorRules:
  knative:
    "":
    - apiGroups:
      - admissionregistration.k8s.io
      resourceNames:
      - openebs-cstor-validation-webhook
      resources:
      - validatingwebhookconfigurations
      verbs:
      - get
    - apiGroups:
      - apiextensions.k8s.io
      resources:
      - customresourcedefinitions
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-volume-claim
      - $(CLUSTERFN_NAMESPACE)-volume-claim-source
      - $(CLUSTERFN_NAMESPACE)-volume-claim-doctor
      resources:
      - roles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-volume-claim
      - $(CLUSTERFN_NAMESPACE)-volume-claim-source
      - $(CLUSTERFN_NAMESPACE)-volume-claim-doctor
      resources:
      - rolebindings
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-volume-claim
      - $(CLUSTERFN_NAMESPACE)-volume-claim-source
      - $(CLUSTERFN_NAMESPACE)-volume-claim-doctor
      resources:
      - clusterroles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-volume-claim
      - $(CLUSTERFN_NAMESPACE)-volume-claim-source
      - $(CLUSTERFN_NAMESPACE)-volume-claim-doctor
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
    $(CLUSTERFN_OPENEBS_NAMESPACE):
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
    $(CLUSTERFN_NAMESPACE):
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
      - admissionregistration.k8s.io
      resourceNames:
      - openebs-cstor-validation-webhook
      resources:
      - validatingwebhookconfigurations
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-volume-claim
      - $(CLUSTERFN_NAMESPACE)-volume-claim-source
      - $(CLUSTERFN_NAMESPACE)-volume-claim-doctor
      resources:
      - roles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-volume-claim
      - $(CLUSTERFN_NAMESPACE)-volume-claim-source
      - $(CLUSTERFN_NAMESPACE)-volume-claim-doctor
      resources:
      - rolebindings
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-volume-claim
      - $(CLUSTERFN_NAMESPACE)-volume-claim-source
      - $(CLUSTERFN_NAMESPACE)-volume-claim-doctor
      resources:
      - clusterroles
      verbs:
      - get
    - apiGroups:
      - rbac.authorization.k8s.io
      resourceNames:
      - $(CLUSTERFN_NAMESPACE)-volume-claim
      - $(CLUSTERFN_NAMESPACE)-volume-claim-source
      - $(CLUSTERFN_NAMESPACE)-volume-claim-doctor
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
    $(CLUSTERFN_OPENEBS_NAMESPACE):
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
    $(CLUSTERFN_NAMESPACE):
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
doctorSchedule: 1-59/10 * * * *
files: {}
fixed: {}
group: ""
hasCRDs: false
image: volume-claim
names: {}
objects: null
pingHash: "1249381147"
places:
  CLUSTERFN_OPENEBS_NAMESPACE:
    default: openebs
    several: false
rules:
  knative:
    $(CLUSTERFN_OPENEBS_NAMESPACE):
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
    - apiGroups:
      - cstor.openebs.io
      resources:
      - cstorvolumeconfigs/finalizers
      verbs:
      - update
    $(CLUSTERFN_NAMESPACE):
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
  standalone:
    $(CLUSTERFN_OPENEBS_NAMESPACE):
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
    $(CLUSTERFN_NAMESPACE):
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
selectors: {}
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
sources:
- canPool: false
  hasSecrets: false
  matches:
  - kind: CStorVolumeConfig
    namespace: $(CLUSTERFN_OPENEBS_NAMESPACE)
    type: dev.knative.apiserver.ref.add
  - kind: CStorVolumeConfig
    namespace: $(CLUSTERFN_OPENEBS_NAMESPACE)
    type: dev.knative.apiserver.ref.update
  - kind: CStorVolume
    namespace: $(CLUSTERFN_OPENEBS_NAMESPACE)
  - kind: CStorPoolInstance
    namespace: $(CLUSTERFN_OPENEBS_NAMESPACE)
    type: dev.knative.apiserver.ref.add
  - kind: CStorVolumePolicy
    namespace: $(CLUSTERFN_OPENEBS_NAMESPACE)
    type: dev.knative.apiserver.ref.add
  - kind: CStorVolumePolicy
    namespace: $(CLUSTERFN_OPENEBS_NAMESPACE)
    type: dev.knative.apiserver.ref.update
  - kind: Service
    namespace: $(CLUSTERFN_OPENEBS_NAMESPACE)
    type: dev.knative.apiserver.ref.delete
  - kind: Deployment
    namespace: $(CLUSTERFN_OPENEBS_NAMESPACE)
    type: dev.knative.apiserver.ref.delete
  - kind: PodDisruptionBudget
    namespace: $(CLUSTERFN_OPENEBS_NAMESPACE)
    type: dev.knative.apiserver.ref.add
  - kind: PodDisruptionBudget
    namespace: $(CLUSTERFN_OPENEBS_NAMESPACE)
    type: dev.knative.apiserver.ref.delete
  name: volume-claim
  namespaced: true
  namespaces:
  - $(CLUSTERFN_OPENEBS_NAMESPACE)
  resources:
  - apiVersion: cstor.openebs.io/v1
    group: cstor.openebs.io
    kind: CStorVolumeConfig
    namespaced: true
    plural: cstorvolumeconfigs
  - apiVersion: cstor.openebs.io/v1
    group: cstor.openebs.io
    kind: CStorVolume
    namespaced: true
    plural: cstorvolumes
    selector:
      matchExpressions:
      - key: clusterfn.dev/changing
        operator: Exists
  - apiVersion: cstor.openebs.io/v1
    group: cstor.openebs.io
    kind: CStorPoolInstance
    namespaced: true
    plural: cstorpoolinstances
    selector:
      matchExpressions:
      - key: openebs.io/cstor-pool-cluster
        operator: Exists
  - apiVersion: cstor.openebs.io/v1
    group: cstor.openebs.io
    kind: CStorVolumePolicy
    namespaced: true
    plural: cstorvolumepolicies
  - apiVersion: v1
    group: ""
    kind: Service
    namespaced: true
    plural: services
    selector:
      matchLabels:
        openebs.io/target-service: cstor-target-svc
  - apiVersion: apps/v1
    group: apps
    kind: Deployment
    namespaced: true
    plural: deployments
    selector:
      matchLabels:
        openebs.io/target: cstor-target
  - apiVersion: policy/v1
    group: policy
    kind: PodDisruptionBudget
    namespaced: true
    plural: poddisruptionbudgets
    selector:
      matchExpressions:
      - key: openebs.io/cstor-pool-cluster
        operator: Exists
  withObject: false
sourcesAtHome: {}
