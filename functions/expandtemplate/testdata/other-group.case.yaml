function: expand-template
reason: A Machine or a ByoMachine of another API group is neither the parent nor the owner. Another version of the same group is.
include: [byoh-crds.yaml, capi-crds.yaml, cluster.yaml]
brief: true
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: ByoMachine
metadata:
  name: m1
  labels: {cluster.x-k8s.io/cluster-name: prod}
  ownerReferences:
  - {apiVersion: machine.openshift.io/v1beta1, kind: Machine, name: machine, uid: machine-uid}
spec:
  installerRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: K8sInstallerConfigTemplate, name: worker}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: ByoMachine
metadata:
  name: m2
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
  - {apiVersion: example.com/v1, kind: ByoMachine, name: m2, uid: namesake-uid, controller: true}
spec: {bundleRepo: registry.example.com/theirs, bundleType: k8s}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: ByoMachine
metadata:
  name: m3
  labels: {cluster.x-k8s.io/cluster-name: prod}
  ownerReferences:
  - {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, name: machine, uid: machine-uid}
spec:
  installerRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: K8sInstallerConfigTemplate, name: worker}
---
deliver: ping
check: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: K8sInstallerConfig, metadata: {name: m3}}
absent: K8sInstallerConfig/default/m1
expect: |
  warning ByoMachine/default/m1 ParentMissing: The K8sInstallerConfig needs the annotation byoh.infrastructure.cluster.x-k8s.io/k8sversion from the Machine that owns this ByoMachine, and none does yet. If that lasts, check metadata.ownerReferences
  warning ByoMachine/default/m2 ChildNotOurs: K8sInstallerConfig m2 belongs to ByoMachine (example.com/v1) "m2", so it is left as it is. Delete it, and the wanted one is made
  create K8sInstallerConfig/default/m3: make a K8sInstallerConfig from the template worker
  swept 3, 1 changed, 2 held
