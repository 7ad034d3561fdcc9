function: expand-template
reason: A template cannot turn the child into another kind.
settings: {CLUSTERFN_RULES: ../../../examples/expand-template/rules.yaml}
include: [../../../examples/expand-template/crds.yaml]
brief: true
---
apiVersion: example.com/v1
kind: BackupPolicyTemplate
metadata: {name: kind}
spec:
  template:
    kind: RoleBinding
    spec: {keep: 7}
---
apiVersion: example.com/v1
kind: BackupPolicyTemplate
metadata: {name: group}
spec:
  template:
    apiVersion: rbac.authorization.k8s.io/v1
    spec: {keep: 7}
---
apiVersion: example.com/v1
kind: Database
metadata: {name: a}
spec:
  engine: postgres
  backupRef: {apiGroup: example.com, kind: BackupPolicyTemplate, name: kind}
---
apiVersion: example.com/v1
kind: Database
metadata: {name: b}
spec:
  engine: postgres
  backupRef: {apiGroup: example.com, kind: BackupPolicyTemplate, name: group}
---
deliver: ping
absent: [BackupPolicy/default/a, BackupPolicy/default/b]
expect: |
  warning Database/default/a TemplateRefused: In BackupPolicyTemplate "kind", spec.template has a kind or apiVersion of its own, and the rule allows only BackupPolicy.example.com. Correct the template
  warning Database/default/b TemplateRefused: In BackupPolicyTemplate "group", spec.template has a kind or apiVersion of its own, and the rule allows only BackupPolicy.example.com. Correct the template
  swept 2, 2 held
