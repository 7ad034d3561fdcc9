function: expand-template
reason: The child of an earlier owner of this name is left to the garbage collector, whose delete brings the new one.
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
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: K8sInstallerConfig
metadata:
  name: m1
  ownerReferences:
  - {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: ByoMachine, name: m1, uid: earlier-uid, controller: true}
spec: {bundleRepo: registry.example.com/theirs, bundleType: k8s}
---
deliver: add ByoMachine/default/m1
check:
  apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
  kind: K8sInstallerConfig
  metadata: {name: m1}
  spec: {bundleRepo: registry.example.com/theirs}
expect: |
  ByoMachine/default/m1 waits for the earlier K8sInstallerConfig m1 to go
---
delete: K8sInstallerConfig/default/m1
check:
  apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
  kind: K8sInstallerConfig
  metadata: {name: m1}
  spec: {bundleRepo: registry.example.com/worker}
expect: |
  create K8sInstallerConfig/default/m1: make a K8sInstallerConfig from the template worker
