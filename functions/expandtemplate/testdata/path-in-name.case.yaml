function: expand-template
reason: A name that looks like a path is only a name.
include: [byoh-crds.yaml, capi-crds.yaml, cluster.yaml]
brief: true
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: K8sInstallerConfigTemplate
metadata: {name: worker, namespace: other}
spec:
  template:
    spec: {bundleRepo: registry.example.com/private, bundleType: k8s}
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
  installerRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: K8sInstallerConfigTemplate, name: ../../other/k8sinstallerconfigtemplates/worker}
---
deliver: add ByoMachine/default/m1
absent: K8sInstallerConfig/default/m1
expect: |
  warning ByoMachine/default/m1 TemplateMissing: There is no K8sInstallerConfigTemplate "../../other/k8sinstallerconfigtemplates/worker", which spec.installerRef names. Create it, or correct the reference
