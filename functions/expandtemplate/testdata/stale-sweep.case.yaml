function: expand-template
reason: An owner that starts to go after the sweep has listed it gets no child.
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
  finalizers: [example.com/hold]
spec:
  installerRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: K8sInstallerConfigTemplate, name: worker}
---
before: get K8sInstallerConfig/default/m1
delete: ByoMachine/default/m1
---
deliver: ping
absent: K8sInstallerConfig/default/m1
expect: |
  swept 1
