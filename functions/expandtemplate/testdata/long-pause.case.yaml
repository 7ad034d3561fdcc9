function: expand-template
reason: No pod is kept alive for an owner that is over an hour old. The sweep finds its Cluster unpaused.
include: [byoh-crds.yaml, capi-crds.yaml, cluster.yaml]
brief: true
---
{apiVersion: cluster.x-k8s.io/v1beta1, kind: Cluster, metadata: {name: prod}, spec: {paused: true}}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: ByoMachine
metadata:
  name: m1
  labels: {cluster.x-k8s.io/cluster-name: prod}
  ownerReferences:
  - {apiVersion: cluster.x-k8s.io/v1beta1, kind: Machine, name: machine, uid: machine-uid}
spec:
  installerRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: K8sInstallerConfigTemplate, name: worker}
---
deliver: add ByoMachine/default/m1
expect: |
  ByoMachine/default/m1 waits for Cluster prod to be unpaused
---
advance: 1h
---
edit: {apiVersion: cluster.x-k8s.io/v1beta1, kind: Cluster, metadata: {name: prod}, spec: {paused: false}}
lost: true
absent: K8sInstallerConfig/default/m1
---
deliver: ping
check: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: K8sInstallerConfig, metadata: {name: m1}}
expect: |
  create K8sInstallerConfig/default/m1: make a K8sInstallerConfig from the template worker
  swept 1, 1 changed
