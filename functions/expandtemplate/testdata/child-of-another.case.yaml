function: expand-template
reason: An object that has the name but not this controller is never adopted, overwritten or deleted.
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
spec: {bundleRepo: registry.example.com/theirs, bundleType: k8s}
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
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: K8sInstallerConfig
metadata:
  name: m2
  ownerReferences:
  - {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: ByoHost, name: host, uid: host-uid, controller: true}
spec: {bundleRepo: registry.example.com/theirs, bundleType: k8s}
---
deliver: add ByoMachine/default/m1
check:
  apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
  kind: K8sInstallerConfig
  metadata: {name: m1, ownerReferences: null}
  spec: {bundleRepo: registry.example.com/theirs}
expect: |
  warning ByoMachine/default/m1 ChildNotOurs: K8sInstallerConfig m1 exists and was not made for this ByoMachine, so it is left as it is. Delete it, and the wanted one is made
---
deliver: add ByoMachine/default/m2
check:
  apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
  kind: K8sInstallerConfig
  metadata: {name: m2}
  spec: {bundleRepo: registry.example.com/theirs}
expect: |
  warning ByoMachine/default/m2 ChildNotOurs: K8sInstallerConfig m2 belongs to ByoHost "host", so it is left as it is. Delete it, and the wanted one is made
---
delete: K8sInstallerConfig/default/m1
check:
  apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
  kind: K8sInstallerConfig
  metadata: {name: m1}
  spec: {bundleRepo: registry.example.com/worker}
expect: |
  create K8sInstallerConfig/default/m1: make a K8sInstallerConfig from the template worker
