function: expand-template
reason: The child is complete at creation, since nothing mends it later. No other label of the owner is copied.
include: [byoh-crds.yaml, capi-crds.yaml, cluster.yaml]
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: ByoMachine
metadata:
  name: m1
  uid: m1-uid
  labels: {cluster.x-k8s.io/cluster-name: prod, site: north}
  ownerReferences:
  - {apiVersion: cluster.x-k8s.io/v1beta1, kind: Machine, name: machine, uid: machine-uid}
spec:
  installerRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: K8sInstallerConfigTemplate, name: worker}
---
deliver: add ByoMachine/default/m1
check:
  apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
  kind: K8sInstallerConfig
  metadata:
    name: m1
    labels: {cluster.x-k8s.io/cluster-name: prod, site: null}
    annotations:
      byoh.infrastructure.cluster.x-k8s.io/k8sversion: v1.31.2
      cluster.x-k8s.io/cloned-from-name: worker
      cluster.x-k8s.io/cloned-from-groupkind: K8sInstallerConfigTemplate.infrastructure.cluster.x-k8s.io
    ownerReferences:
    - {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: ByoMachine, name: m1, uid: m1-uid, controller: true, blockOwnerDeletion: true}
  spec: {bundleRepo: registry.example.com/worker, bundleType: k8s}
expect: |
  create K8sInstallerConfig/default/m1: make a K8sInstallerConfig from the template worker
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: K8sInstallerConfig
    metadata:
      annotations:
        byoh.infrastructure.cluster.x-k8s.io/k8sversion: v1.31.2
        cluster.x-k8s.io/cloned-from-groupkind: K8sInstallerConfigTemplate.infrastructure.cluster.x-k8s.io
        cluster.x-k8s.io/cloned-from-name: worker
      labels:
        cluster.x-k8s.io/cluster-name: prod
      name: m1
      namespace: default
      ownerReferences:
      - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        blockOwnerDeletion: true
        controller: true
        kind: ByoMachine
        name: m1
        uid: m1-uid
    spec:
      bundleRepo: registry.example.com/worker
      bundleType: k8s
---
# The same event again changes nothing.
deliver: add ByoMachine/default/m1
