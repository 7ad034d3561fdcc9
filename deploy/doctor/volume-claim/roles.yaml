# Rendered by clusterfn manifests, which replaces edits. Checksum: 12ccb1e9
apiVersion: v1
kind: ServiceAccount
metadata:
  name: volume-claim-doctor
  namespace: clusterfn
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: clusterfn-volume-claim-doctor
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
  - apiextensions.k8s.io
  resources:
  - customresourcedefinitions
  verbs:
  - get
- apiGroups:
  - rbac.authorization.k8s.io
  resourceNames:
  - clusterfn-volume-claim
  - clusterfn-volume-claim-source
  - clusterfn-volume-claim-doctor
  resources:
  - roles
  verbs:
  - get
- apiGroups:
  - rbac.authorization.k8s.io
  resourceNames:
  - clusterfn-volume-claim
  - clusterfn-volume-claim-source
  - clusterfn-volume-claim-doctor
  resources:
  - rolebindings
  verbs:
  - get
- apiGroups:
  - rbac.authorization.k8s.io
  resourceNames:
  - clusterfn-volume-claim
  - clusterfn-volume-claim-source
  - clusterfn-volume-claim-doctor
  resources:
  - clusterroles
  verbs:
  - get
- apiGroups:
  - rbac.authorization.k8s.io
  resourceNames:
  - clusterfn-volume-claim
  - clusterfn-volume-claim-source
  - clusterfn-volume-claim-doctor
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
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: clusterfn-volume-claim-doctor
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: clusterfn-volume-claim-doctor
subjects:
- kind: ServiceAccount
  name: volume-claim-doctor
  namespace: clusterfn
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: clusterfn-volume-claim-doctor
  namespace: clusterfn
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
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: clusterfn-volume-claim-doctor
  namespace: clusterfn
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: clusterfn-volume-claim-doctor
subjects:
- kind: ServiceAccount
  name: volume-claim-doctor
  namespace: clusterfn
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: clusterfn-volume-claim-doctor
  namespace: openebs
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
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: clusterfn-volume-claim-doctor
  namespace: openebs
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: clusterfn-volume-claim-doctor
subjects:
- kind: ServiceAccount
  name: volume-claim-doctor
  namespace: clusterfn
