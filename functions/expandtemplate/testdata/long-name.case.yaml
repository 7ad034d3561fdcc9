function: expand-template
reason: A name of over 63 characters works, since it is never made a label.
include: [byoh-crds.yaml, capi-crds.yaml, cluster.yaml]
brief: true
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: ByoMachine
metadata:
  name: machine-with-a-name-that-is-longer-than-any-label-value-may-be-0123456789
  uid: machine--uid
  labels: {cluster.x-k8s.io/cluster-name: prod}
  ownerReferences:
  - {apiVersion: cluster.x-k8s.io/v1beta1, kind: Machine, name: machine, uid: machine-uid}
spec:
  installerRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: K8sInstallerConfigTemplate, name: worker}
---
deliver: add ByoMachine/default/machine-with-a-name-that-is-longer-than-any-label-value-may-be-0123456789
check:
  apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
  kind: K8sInstallerConfig
  metadata: {name: machine-with-a-name-that-is-longer-than-any-label-value-may-be-0123456789}
  spec: {bundleRepo: registry.example.com/worker}
expect: |
  create K8sInstallerConfig/default/machine-with-a-name-that-is-longer-than-any-label-value-may-be-0123456789: make a K8sInstallerConfig from the template worker
