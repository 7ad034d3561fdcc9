function: expand-template
reason: A rule of a few lines makes a new pair work.
settings:
  CLUSTERFN_RULES: rules.yaml
include: [crds.yaml, objects.yaml]
---
deliver: add Database/default/orders
check:
  apiVersion: example.com/v1
  kind: BackupPolicy
  metadata:
    name: orders
    labels: {example.com/team: shop, example.com/tier: standard}
    annotations: {example.com/engine: postgres}
  spec: {schedule: "0 3 * * *", keep: 7}
expect: |
  create BackupPolicy/default/orders: make a BackupPolicy from the template nightly
    apiVersion: example.com/v1
    kind: BackupPolicy
    metadata:
      annotations:
        cluster.x-k8s.io/cloned-from-groupkind: BackupPolicyTemplate.example.com
        cluster.x-k8s.io/cloned-from-name: nightly
        example.com/engine: postgres
      labels:
        example.com/team: shop
        example.com/tier: standard
      name: orders
      namespace: default
      ownerReferences:
      - apiVersion: example.com/v1
        blockOwnerDeletion: true
        controller: true
        kind: Database
        name: orders
        uid: 1d64eaa2-8e61-4438-9869-60090b8be173
    spec:
      keep: 7
      schedule: 0 3 * * *
