function: expand-template
reason: Control-plane and worker machines name different templates, and the sweep finds owners that had no event.
include: [byoh-crds.yaml, capi-crds.yaml, cluster.yaml]
brief: true
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: K8sInstallerConfigTemplate
metadata: {name: control-plane, namespace: default}
spec:
  template:
    spec: {bundleRepo: registry.example.com/control-plane, bundleType: k8s}
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: Machine
metadata: {name: first, namespace: default, uid: first-uid}
spec:
  version: v1.32.0
  infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: ByoMachine, name: cp}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: ByoMachine
metadata:
  name: cp
  uid: cp-uid
  labels: {cluster.x-k8s.io/cluster-name: prod}
  ownerReferences:
  - {apiVersion: cluster.x-k8s.io/v1beta1, kind: Machine, name: first, uid: first-uid}
spec:
  installerRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: K8sInstallerConfigTemplate, name: control-plane}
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
deliver: ping
check:
- apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
  kind: K8sInstallerConfig
  metadata: {name: cp, annotations: {byoh.infrastructure.cluster.x-k8s.io/k8sversion: v1.32.0}}
  spec: {bundleRepo: registry.example.com/control-plane}
- apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
  kind: K8sInstallerConfig
  metadata: {name: m1}
  spec: {bundleRepo: registry.example.com/worker}
expect: |
  create K8sInstallerConfig/default/cp: make a K8sInstallerConfig from the template control-plane
  create K8sInstallerConfig/default/m1: make a K8sInstallerConfig from the template worker
  swept 2, 2 changed
