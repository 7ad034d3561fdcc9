function: expand-template
reason: With no event for a Machine or a Cluster, a wait watches. A missing or paused Cluster holds its owners, and unpausing wakes those alone.
include: [byoh-crds.yaml, capi-crds.yaml, cluster.yaml]
brief: true
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: ByoMachine
metadata:
  name: m1
  uid: m1-uid
  labels: {cluster.x-k8s.io/cluster-name: moved}
  ownerReferences:
  - {apiVersion: cluster.x-k8s.io/v1beta1, kind: Machine, name: machine, uid: machine-uid}
spec:
  installerRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: K8sInstallerConfigTemplate, name: worker}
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
  installerRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: K8sInstallerConfigTemplate, name: worker}
---
deliver: add ByoMachine/default/m1
absent: K8sInstallerConfig/default/m1
expect: |
  warning ByoMachine/default/m1 ClusterMissing: There is no Cluster "moved", which the label cluster.x-k8s.io/cluster-name names. Create it, or correct the label
  ByoMachine/default/m1 waits for Cluster moved
---
put:
  apiVersion: cluster.x-k8s.io/v1beta1
  kind: Cluster
  metadata: {name: moved, namespace: default}
  spec: {paused: true}
lost: true
absent: K8sInstallerConfig/default/m1
expect: |
  ByoMachine/default/m1 waits for Cluster moved to be unpaused
---
deliver: add ByoMachine/default/m1
absent: K8sInstallerConfig/default/m1
---
edit:
  apiVersion: cluster.x-k8s.io/v1beta1
  kind: Cluster
  metadata: {name: moved, namespace: default}
  spec: {paused: false}
lost: true
check:
  apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
  kind: K8sInstallerConfig
  metadata: {name: m1}
  spec: {bundleRepo: registry.example.com/worker}
absent: K8sInstallerConfig/default/m2
expect: |
  create K8sInstallerConfig/default/m1: make a K8sInstallerConfig from the template worker
