function: expand-template
reason: A full quota or an invalid child is reported, and not tried again before the next event.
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
refuse: {request: create K8sInstallerConfig/default/m1, code: 403, message: "exceeded quota: team"}
---
refuse: {request: create K8sInstallerConfig/default/m2, code: 422, message: "spec.bundleRepo: Required value"}
---
deliver: add ByoMachine/default/m1
absent: K8sInstallerConfig/default/m1
expect: |
  refused: create K8sInstallerConfig/default/m1
  warning ByoMachine/default/m1 Forbidden: cannot create K8sInstallerConfig/default/m1: exceeded quota: team. Raise that ResourceQuota, or delete something that it counts; the next event or sweep tries again
---
deliver: add ByoMachine/default/m2
absent: K8sInstallerConfig/default/m2
expect: |
  refused: create K8sInstallerConfig/default/m2
  warning ByoMachine/default/m2 Invalid: cannot create K8sInstallerConfig/default/m2: spec.bundleRepo: Required value. Correct the object; the next event or sweep looks again
