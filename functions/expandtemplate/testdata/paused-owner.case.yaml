function: expand-template
reason: The pause annotation holds an owner whatever its value.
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
  annotations: {cluster.x-k8s.io/paused: ""}
spec:
  installerRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: K8sInstallerConfigTemplate, name: worker}
---
deliver: add ByoMachine/default/m1
absent: K8sInstallerConfig/default/m1
expect: |
  ByoMachine/default/m1 waits for the annotation cluster.x-k8s.io/paused to be removed
---
edit:
  apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
  kind: ByoMachine
  metadata: {name: m1, annotations: {cluster.x-k8s.io/paused: null}}
check:
  apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
  kind: K8sInstallerConfig
  metadata: {name: m1}
  spec: {bundleRepo: registry.example.com/worker}
expect: |
  create K8sInstallerConfig/default/m1: make a K8sInstallerConfig from the template worker
