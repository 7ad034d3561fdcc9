function: expand-template
reason: One rule's child may be another's owner.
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
    owner: {apiVersion: example.com/v1, kind: BackupPolicy}
    reference: spec.installerRef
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
kind: BackupPolicyTemplate
metadata: {name: nightly}
spec:
  template:
    spec:
      installerRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: K8sInstallerConfigTemplate, name: worker}
---
apiVersion: example.com/v1
kind: Database
metadata: {name: a}
spec:
  engine: postgres
  backupRef: {apiGroup: example.com, kind: BackupPolicyTemplate, name: nightly}
---
deliver: add Database/default/a
check:
  apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
  kind: K8sInstallerConfig
  metadata: {name: a}
  spec: {bundleRepo: registry.example.com/worker}
expect: |
  create BackupPolicy/default/a: make a BackupPolicy from the template nightly
  create K8sInstallerConfig/default/a: make a K8sInstallerConfig from the template worker
