apiVersion: example.com/v1
kind: BackupPolicyTemplate
metadata: {name: nightly, namespace: default}
spec:
  template:
    metadata:
      labels: {example.com/tier: standard}
    spec: {schedule: "0 3 * * *", keep: 7}
---
apiVersion: example.com/v1
kind: Database
metadata:
  name: orders
  namespace: default
  labels: {example.com/team: shop}
spec:
  engine: postgres
  backupRef: {apiGroup: example.com, kind: BackupPolicyTemplate, name: nightly}
