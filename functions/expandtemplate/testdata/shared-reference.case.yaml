function: expand-template
reason: Rules that share a reference are alternatives, and a kind that fits none is refused once.
settings: {CLUSTERFN_RULES: rules.yaml}
files:
  rules.yaml: |
    name: backups
    owner: {apiVersion: example.com/v1, kind: Database}
    reference: spec.backupRef
    template: {apiVersion: example.com/v1, kind: BackupPolicyTemplate}
    child: {apiVersion: example.com/v1, kind: BackupPolicy}
    ---
    name: installers
    owner: {apiVersion: example.com/v1, kind: Database}
    reference: spec.backupRef
    template: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: K8sInstallerConfigTemplate}
    child: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: K8sInstallerConfig}
include: [../../../examples/expand-template/crds.yaml, byoh-crds.yaml]
brief: true
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: K8sInstallerConfigTemplate
metadata: {name: worker, namespace: default}
spec:
  template:
    spec: {bundleRepo: registry.example.com/worker, bundleType: k8s}
---
apiVersion: example.com/v1
kind: Database
metadata: {name: a}
spec:
  backupRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: K8sInstallerConfigTemplate, name: worker}
---
apiVersion: example.com/v1
kind: Database
metadata: {name: b}
spec:
  backupRef: {apiVersion: v1, kind: ConfigMap, name: worker}
---
deliver: ping
check:
  apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
  kind: K8sInstallerConfig
  metadata: {name: a}
  spec: {bundleRepo: registry.example.com/worker}
absent: BackupPolicy/default/a
expect: |
  create K8sInstallerConfig/default/a: make a K8sInstallerConfig from the template worker
  warning Database/default/b ReferenceRefused: spec.backupRef names the kind "ConfigMap", which no rule allows. Name a BackupPolicyTemplate.example.com or a K8sInstallerConfigTemplate.infrastructure.cluster.x-k8s.io
  swept 2, 1 changed, 1 held
