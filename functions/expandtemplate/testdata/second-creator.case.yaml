function: expand-template
reason: BYOH's controller creates the same child first. That child is accepted as it is.
include: [byoh-crds.yaml, capi-crds.yaml, cluster.yaml]
brief: true
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: ByoMachine
metadata:
  name: m1
  uid: m1-uid
  labels: {cluster.x-k8s.io/cluster-name: prod}
  ownerReferences:
  - {apiVersion: cluster.x-k8s.io/v1beta1, kind: Machine, name: machine, uid: machine-uid}
spec:
  installerRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: K8sInstallerConfigTemplate, name: worker}
---
before: create K8sInstallerConfig/default/m1
put:
  apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
  kind: K8sInstallerConfig
  metadata:
    name: m1
    ownerReferences:
    - {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: ByoMachine, name: m1, uid: m1-uid, controller: true}
  spec: {bundleRepo: registry.example.com/theirs, bundleType: k8s}
---
deliver: add ByoMachine/default/m1
check:
  apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
  kind: K8sInstallerConfig
  metadata: {name: m1}
  spec: {bundleRepo: registry.example.com/theirs}
alsoAllow:
  apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
  kind: K8sInstallerConfig
  metadata: {name: m1}
  spec: {bundleRepo: registry.example.com/worker}
expect: |
  conflict: create K8sInstallerConfig/default/m1
