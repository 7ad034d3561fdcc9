function: expand-template
reason: An owner with no reference, or an empty one, needs nothing until it gets one.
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
spec: {}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: ByoMachine
metadata:
  name: m2
  uid: m2-uid
  labels: {cluster.x-k8s.io/cluster-name: prod}
  ownerReferences:
  - {apiVersion: cluster.x-k8s.io/v1beta1, kind: Machine, name: machine, uid: machine-uid}
spec:
  installerRef: {}
---
deliver: add ByoMachine/default/m1
absent: K8sInstallerConfig/default/m1
---
deliver: ping
absent: [K8sInstallerConfig/default/m1, K8sInstallerConfig/default/m2]
expect: |
  swept 2
---
edit:
  apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
  kind: ByoMachine
  metadata: {name: m1}
  spec:
    installerRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: K8sInstallerConfigTemplate, name: worker}
check:
  apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
  kind: K8sInstallerConfig
  metadata: {name: m1}
  spec: {bundleRepo: registry.example.com/worker}
expect: |
  create K8sInstallerConfig/default/m1: make a K8sInstallerConfig from the template worker
