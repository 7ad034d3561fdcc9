function: expand-template
reason: A value that cannot be a label holds the child. A number can be one.
settings: {CLUSTERFN_RULES: rules.yaml}
files:
  rules.yaml: |
    name: backups
    owner: {apiVersion: example.com/v1, kind: Database}
    reference: spec.backupRef
    template: {apiVersion: example.com/v1, kind: BackupPolicyTemplate}
    child: {apiVersion: example.com/v1, kind: BackupPolicy}
    labels:
      size: {from: owner.spec.size}
include: [../../../examples/expand-template/crds.yaml, byoh-crds.yaml]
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
metadata: {name: a}
spec:
  engine: postgres
  backupRef: {apiGroup: example.com, kind: BackupPolicyTemplate, name: nightly}
  size: very large
---
deliver: add Database/default/a
absent: BackupPolicy/default/a
expect: |
  warning Database/default/a ValueRefused: The BackupPolicy needs the label size from spec.size of Database "a", which cannot be a label's value. Keep it to 63 letters, digits and inner '-', '_' or '.', or make it an annotation in the rule
---
edit:
  apiVersion: example.com/v1
  kind: Database
  metadata: {name: a}
  spec: {size: 20}
check:
  apiVersion: example.com/v1
  kind: BackupPolicy
  metadata: {name: a, labels: {size: "20"}}
  spec: {keep: 7}
expect: |
  create BackupPolicy/default/a: make a BackupPolicy from the template nightly
