function: expand-template
reason: A template that arrives late wakes only the owners that name it, and a stuck owner is warned once.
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
  installerRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: K8sInstallerConfigTemplate, name: late}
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
kind: ByoMachine
metadata:
  name: m3
  uid: m3-uid
  labels: {cluster.x-k8s.io/cluster-name: prod}
  ownerReferences:
  - {apiVersion: cluster.x-k8s.io/v1beta1, kind: Machine, name: machine, uid: machine-uid}
spec:
  installerRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: K8sInstallerConfigTemplate, name: later}
---
deliver: add ByoMachine/default/m1
absent: K8sInstallerConfig/default/m1
expect: |
  warning ByoMachine/default/m1 TemplateMissing: There is no K8sInstallerConfigTemplate "late", which spec.installerRef names. Create it, or correct the reference
---
edit:
  apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
  kind: ByoMachine
  metadata: {name: m1}
  status: {ready: false}
---
put:
  apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
  kind: K8sInstallerConfigTemplate
  metadata: {name: late, namespace: default}
  spec:
    template:
      spec: {bundleRepo: registry.example.com/late, bundleType: k8s}
check:
  apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
  kind: K8sInstallerConfig
  metadata: {name: m1}
  spec: {bundleRepo: registry.example.com/late}
absent: [K8sInstallerConfig/default/m2, K8sInstallerConfig/default/m3]
expect: |
  create K8sInstallerConfig/default/m1: make a K8sInstallerConfig from the template late
---
put:
  apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
  kind: K8sInstallerConfigTemplate
  metadata: {name: later, namespace: default}
  spec:
    template:
      spec: {bundleRepo: registry.example.com/later, bundleType: k8s}
lost: true
---
deliver: ping
check:
  apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
  kind: K8sInstallerConfig
  metadata: {name: m3}
  spec: {bundleRepo: registry.example.com/later}
expect: |
  create K8sInstallerConfig/default/m2: make a K8sInstallerConfig from the template worker
  create K8sInstallerConfig/default/m3: make a K8sInstallerConfig from the template later
  swept 3, 2 changed
