function: expand-template
reason: Rules that share an owner kind hold each other up in nothing.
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
kind: Database
metadata: {name: a}
spec:
  engine: postgres
  backupRef: {apiGroup: example.com, kind: BackupPolicyTemplate, name: late}
  installerRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: K8sInstallerConfigTemplate, name: worker}
---
deliver: add Database/default/a
check:
  apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
  kind: K8sInstallerConfig
  metadata: {name: a}
  spec: {bundleRepo: registry.example.com/worker}
expect: |
  create K8sInstallerConfig/default/a: make a K8sInstallerConfig from the template worker
  warning Database/default/a TemplateMissing: There is no BackupPolicyTemplate "late", which spec.backupRef names. Create it, or correct the reference
---
put:
  apiVersion: example.com/v1
  kind: BackupPolicyTemplate
  metadata: {name: late}
  spec:
    template:
      spec: {keep: 7}
check:
  apiVersion: example.com/v1
  kind: BackupPolicy
  metadata: {name: a}
  spec: {keep: 7}
expect: |
  create BackupPolicy/default/a: make a BackupPolicy from the template late
