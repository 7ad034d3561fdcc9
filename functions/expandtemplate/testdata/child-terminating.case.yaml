function: expand-template
reason: A child that is going is waited for, with a warning if it takes long, and then made again.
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
  - {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: ByoMachine, name: m1, uid: m1-uid, controller: true}
  finalizers: [example.com/hold]
spec: {bundleRepo: registry.example.com/theirs, bundleType: k8s}
---
delete: K8sInstallerConfig/default/m1
---
deliver: update ByoMachine/default/m1
check:
  apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
  kind: K8sInstallerConfig
  metadata: {name: m1}
  spec: {bundleRepo: registry.example.com/theirs}
expect: |
  ByoMachine/default/m1 waits for the earlier K8sInstallerConfig m1 to go
---
advance: 6m
---
deliver: ping
expect: |
  warning ByoMachine/default/m1 ChildLingers: The earlier K8sInstallerConfig m1 should have gone by now, and there is no new one until it has. Delete it, and see what holds its finalizers
  swept 1, 1 held
---
edit:
  apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
  kind: K8sInstallerConfig
  metadata: {name: m1, finalizers: null}
check:
  apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
  kind: K8sInstallerConfig
  metadata: {name: m1}
  spec: {bundleRepo: registry.example.com/worker}
expect: |
  create K8sInstallerConfig/default/m1: make a K8sInstallerConfig from the template worker
