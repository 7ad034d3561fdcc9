function: expand-template
reason: Both shapes of reference work, and the version that is read is the rule's.
settings: {CLUSTERFN_RULES: ../../../examples/expand-template/rules.yaml}
include: [../../../examples/expand-template/crds.yaml]
brief: true
---
apiVersion: example.com/v1
kind: BackupPolicyTemplate
metadata: {name: nightly}
spec:
  template:
    spec: {keep: 7}
---
apiVersion: example.com/v1
kind: Database
metadata: {name: old}
spec:
  engine: postgres
  backupRef: {apiVersion: example.com/v1alpha1, kind: BackupPolicyTemplate, name: nightly}
---
apiVersion: example.com/v1
kind: Database
metadata: {name: new}
spec:
  engine: postgres
  backupRef: {apiGroup: example.com, kind: BackupPolicyTemplate, name: nightly}
---
apiVersion: example.com/v1
kind: Database
metadata: {name: text}
spec: {backupRef: nightly}
---
deliver: ping
check:
- apiVersion: example.com/v1
  kind: BackupPolicy
  metadata: {name: old}
  spec: {keep: 7}
- apiVersion: example.com/v1
  kind: BackupPolicy
  metadata: {name: new}
  spec: {keep: 7}
absent: BackupPolicy/default/text
expect: |
  create BackupPolicy/default/new: make a BackupPolicy from the template nightly
  create BackupPolicy/default/old: make a BackupPolicy from the template nightly
  warning Database/default/text ReferenceRefused: spec.backupRef is incomplete. Give it a kind, a name, and an apiVersion or apiGroup
  swept 3, 2 changed, 1 held
