function: expand-template
reason: The built-in rule requires a spec.template, since the CRD would accept a child with no spec.
include: [byoh-crds.yaml, capi-crds.yaml, cluster.yaml]
brief: true
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: K8sInstallerConfigTemplate
metadata: {name: blank}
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
  installerRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: K8sInstallerConfigTemplate, name: blank}
---
deliver: add ByoMachine/default/m1
absent: K8sInstallerConfig/default/m1
expect: |
  warning ByoMachine/default/m1 TemplateRefused: In K8sInstallerConfigTemplate "blank", spec.template is missing. Correct the template
---
edit:
  apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
  kind: K8sInstallerConfigTemplate
  metadata: {name: blank, namespace: default}
  spec:
    template:
      spec: {bundleRepo: registry.example.com/blank, bundleType: k8s}
check:
  apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
  kind: K8sInstallerConfig
  metadata: {name: m1}
  spec: {bundleRepo: registry.example.com/blank}
expect: |
  create K8sInstallerConfig/default/m1: make a K8sInstallerConfig from the template blank
