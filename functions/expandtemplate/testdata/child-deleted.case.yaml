function: expand-template
reason: A deleted child is made again, from the template as it is now.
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
spec: {bundleRepo: registry.example.com/theirs, bundleType: k8s}
---
edit:
  apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
  kind: K8sInstallerConfigTemplate
  metadata: {name: worker, namespace: default}
  spec:
    template:
      spec: {bundleRepo: registry.example.com/newer, bundleType: k8s}
---
delete: K8sInstallerConfig/default/m1
check:
  apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
  kind: K8sInstallerConfig
  metadata: {name: m1}
  spec: {bundleRepo: registry.example.com/newer}
expect: |
  create K8sInstallerConfig/default/m1: make a K8sInstallerConfig from the template worker
