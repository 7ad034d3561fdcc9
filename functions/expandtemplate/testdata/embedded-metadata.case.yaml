function: expand-template
reason: Of a template's metadata only the embedded labels and annotations carry over, below the rule's and the convention's. Its status does not.
settings: {CLUSTERFN_RULES: ../../../examples/expand-template/rules.yaml}
include: [../../../examples/expand-template/crds.yaml]
---
apiVersion: example.com/v1
kind: BackupPolicyTemplate
metadata: {name: greedy, labels: {outer: dropped}}
spec:
  template:
    apiVersion: example.com/v1
    kind: BackupPolicy
    metadata:
      name: chosen
      namespace: other
      uid: chosen-uid
      finalizers: [example.com/forever]
      ownerReferences: [{apiVersion: v1, kind: Node, name: n1, uid: n1-uid}]
      labels: {tier: gold, example.com/team: template, cluster.x-k8s.io/cluster-name: template}
      annotations: {note: kept, cluster.x-k8s.io/cloned-from-name: template}
    spec: {keep: 7}
    status: {ready: true}
---
apiVersion: example.com/v1
kind: Database
metadata: {name: a, labels: {example.com/team: shop, cluster.x-k8s.io/cluster-name: prod}}
spec:
  engine: postgres
  backupRef: {apiGroup: example.com, kind: BackupPolicyTemplate, name: greedy}
---
deliver: add Database/default/a
check:
  apiVersion: example.com/v1
  kind: BackupPolicy
  metadata:
    name: a
    finalizers: null
    ownerReferences: [{kind: Database, name: a}]
    labels: {tier: gold, example.com/team: shop, cluster.x-k8s.io/cluster-name: prod, outer: null}
    annotations: {note: kept, cluster.x-k8s.io/cloned-from-name: greedy}
  status: null
absent: [BackupPolicy/other/chosen, BackupPolicy/default/chosen]
expect: |
  create BackupPolicy/default/a: make a BackupPolicy from the template greedy
    apiVersion: example.com/v1
    kind: BackupPolicy
    metadata:
      annotations:
        cluster.x-k8s.io/cloned-from-groupkind: BackupPolicyTemplate.example.com
        cluster.x-k8s.io/cloned-from-name: greedy
        example.com/engine: postgres
        note: kept
      labels:
        cluster.x-k8s.io/cluster-name: prod
        example.com/team: shop
        tier: gold
      name: a
      namespace: default
      ownerReferences:
      - apiVersion: example.com/v1
        blockOwnerDeletion: true
        controller: true
        kind: Database
        name: a
        uid: 695e673e-6bce-4eca-b195-0295e5decbfc
    spec:
      keep: 7
