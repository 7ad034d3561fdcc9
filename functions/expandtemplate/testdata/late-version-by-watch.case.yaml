function: expand-template
reason: With no event for a Machine or a Cluster, a wait watches. There is no child until the Machine owns the ByoMachine and has a version.
include: [byoh-crds.yaml, capi-crds.yaml, cluster.yaml]
brief: true
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: Machine
metadata: {name: young, namespace: default, uid: young-uid}
spec:
  infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: ByoMachine, name: m1}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: ByoMachine
metadata:
  name: m1
  uid: m1-uid
  labels: {cluster.x-k8s.io/cluster-name: prod}
spec:
  installerRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: K8sInstallerConfigTemplate, name: worker}
---
deliver: add ByoMachine/default/m1
absent: K8sInstallerConfig/default/m1
expect: |
  warning ByoMachine/default/m1 ParentMissing: The K8sInstallerConfig needs the annotation byoh.infrastructure.cluster.x-k8s.io/k8sversion from the Machine that owns this ByoMachine, and none does yet. If that lasts, check metadata.ownerReferences
---
edit:
  apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
  kind: ByoMachine
  metadata: {name: m1, ownerReferences: [{apiVersion: cluster.x-k8s.io/v1beta1, kind: Machine, name: young, uid: young-uid}]}
absent: K8sInstallerConfig/default/m1
expect: |
  warning ByoMachine/default/m1 ValueMissing: The K8sInstallerConfig needs the annotation byoh.infrastructure.cluster.x-k8s.io/k8sversion from spec.version of Machine "young", which has no value there. Set it
  ByoMachine/default/m1 waits for Machine young
---
edit:
  apiVersion: cluster.x-k8s.io/v1beta1
  kind: Machine
  metadata: {name: young}
  spec: {version: v1.33.1}
lost: true
check:
  apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
  kind: K8sInstallerConfig
  metadata: {name: m1, annotations: {byoh.infrastructure.cluster.x-k8s.io/k8sversion: v1.33.1}}
  spec: {bundleRepo: registry.example.com/worker}
expect: |
  create K8sInstallerConfig/default/m1: make a K8sInstallerConfig from the template worker
