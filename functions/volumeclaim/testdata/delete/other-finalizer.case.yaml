function: volume-claim
reason: Only our finalizer is removed, and the budget goes with its last user.
include: [../objects/crds.yaml, ../objects/pools.yaml, ../objects/target.yaml, ../objects/bound-three.yaml]
brief: true
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1, finalizers: [example.com/backup, cvc.openebs.io/finalizer]}
---
delete: CStorVolumeConfig/openebs/pv-1
check:
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1, finalizers: [example.com/backup]}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeReplica
  metadata: {namespace: openebs, name: pv-1-pool-a, deletionTimestamp: null}
absent: [PodDisruptionBudget/openebs/disksx7k2p]
expect: |
  delete PodDisruptionBudget/openebs/disksx7k2p: no claim needs the budget any more
  patch CStorVolumeConfig/openebs/pv-1: remove the finalizer
