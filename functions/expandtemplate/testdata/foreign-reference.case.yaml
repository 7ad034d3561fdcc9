function: expand-template
reason: Whoever edits an owner cannot have another namespace or kind read.
include: [byoh-crds.yaml, capi-crds.yaml, cluster.yaml]
brief: true
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: K8sInstallerConfigTemplate
metadata: {name: worker, namespace: other}
spec:
  template:
    spec: {bundleRepo: registry.example.com/private, bundleType: k8s}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: ByoMachine
metadata:
  name: namespace
  uid: namespac-uid
  labels: {cluster.x-k8s.io/cluster-name: prod}
  ownerReferences:
  - {apiVersion: cluster.x-k8s.io/v1beta1, kind: Machine, name: machine, uid: machine-uid}
spec:
  installerRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: K8sInstallerConfigTemplate, name: worker, namespace: other}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: ByoMachine
metadata:
  name: kind
  uid: kind-uid
  labels: {cluster.x-k8s.io/cluster-name: prod}
  ownerReferences:
  - {apiVersion: cluster.x-k8s.io/v1beta1, kind: Machine, name: machine, uid: machine-uid}
spec:
  installerRef: {apiVersion: v1, kind: Secret, name: worker}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: ByoMachine
metadata:
  name: group
  uid: group-uid
  labels: {cluster.x-k8s.io/cluster-name: prod}
  ownerReferences:
  - {apiVersion: cluster.x-k8s.io/v1beta1, kind: Machine, name: machine, uid: machine-uid}
spec:
  installerRef: {apiVersion: example.com/v1beta1, kind: K8sInstallerConfigTemplate, name: worker}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: ByoMachine
metadata:
  name: nameless
  uid: nameless-uid
  labels: {cluster.x-k8s.io/cluster-name: prod}
  ownerReferences:
  - {apiVersion: cluster.x-k8s.io/v1beta1, kind: Machine, name: machine, uid: machine-uid}
spec:
  installerRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: K8sInstallerConfigTemplate}
---
deliver: add ByoMachine/default/namespace
absent: K8sInstallerConfig/default/namespace
expect: |
  warning ByoMachine/default/namespace ReferenceRefused: spec.installerRef names the namespace "other", and templates are never read from another. Copy the template into default, and name that
---
deliver: add ByoMachine/default/kind
absent: K8sInstallerConfig/default/kind
expect: |
  warning ByoMachine/default/kind ReferenceRefused: spec.installerRef names the kind "Secret", which no rule allows. Name a K8sInstallerConfigTemplate.infrastructure.cluster.x-k8s.io
---
deliver: add ByoMachine/default/group
absent: K8sInstallerConfig/default/group
expect: |
  warning ByoMachine/default/group ReferenceRefused: spec.installerRef names the kind "K8sInstallerConfigTemplate.example.com", which no rule allows. Name a K8sInstallerConfigTemplate.infrastructure.cluster.x-k8s.io
---
deliver: add ByoMachine/default/nameless
absent: K8sInstallerConfig/default/nameless
expect: |
  warning ByoMachine/default/nameless ReferenceRefused: spec.installerRef is incomplete. Give it a kind, a name, and an apiVersion or apiGroup
