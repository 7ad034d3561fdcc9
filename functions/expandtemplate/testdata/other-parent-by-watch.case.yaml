function: expand-template
reason: With no event for a Machine or a Cluster, a wait watches. A Machine that only has the name of the owning one gives no version. One that does not point back still wakes its ByoMachine.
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
  - {apiVersion: cluster.x-k8s.io/v1beta1, kind: Machine, name: machine, uid: earlier-uid}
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
  - {apiVersion: cluster.x-k8s.io/v1beta1, kind: Machine, name: late, uid: late-uid}
spec:
  installerRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: K8sInstallerConfigTemplate, name: worker}
---
deliver: add ByoMachine/default/m1
absent: K8sInstallerConfig/default/m1
expect: |
  warning ByoMachine/default/m1 ParentMissing: The K8sInstallerConfig needs the annotation byoh.infrastructure.cluster.x-k8s.io/k8sversion from the Machine that owns this ByoMachine, and none does yet. If that lasts, check metadata.ownerReferences
  ByoMachine/default/m1 waits for Machine machine
---
deliver: add ByoMachine/default/m2
absent: K8sInstallerConfig/default/m2
expect: |
  warning ByoMachine/default/m2 ParentMissing: The K8sInstallerConfig needs the annotation byoh.infrastructure.cluster.x-k8s.io/k8sversion from the Machine that owns this ByoMachine, and none does yet. If that lasts, check metadata.ownerReferences
  ByoMachine/default/m2 waits for Machine late
---
put:
  apiVersion: cluster.x-k8s.io/v1beta1
  kind: Machine
  metadata: {name: late, uid: late-uid}
  spec: {version: v1.33.1}
lost: true
check:
  apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
  kind: K8sInstallerConfig
  metadata: {name: m2}
  spec: {bundleRepo: registry.example.com/worker}
absent: K8sInstallerConfig/default/m1
expect: |
  create K8sInstallerConfig/default/m2: make a K8sInstallerConfig from the template worker
