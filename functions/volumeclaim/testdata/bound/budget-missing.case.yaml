function: volume-claim
reason: A budget that is deleted while in use is made again.
include: [../objects/crds.yaml, ../objects/pools.yaml, ../objects/target.yaml, ../objects/bound-three.yaml]
brief: true
---
delete: PodDisruptionBudget/openebs/disksx7k2p
check:
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1, labels: {openebs.io/pod-disruption-budget: cstor-pools-139cfd6c82a9a014}}
  status: {phase: Bound, poolInfo: [pool-a, pool-b, pool-c]}
- apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {namespace: openebs, name: cstor-pools-139cfd6c82a9a014}
expect: |
  patch CStorVolumeConfig/openebs/pv-1: use the budget cstor-pools-139cfd6c82a9a014
  create PodDisruptionBudget/openebs/cstor-pools-139cfd6c82a9a014: let only one of pool-a, pool-b, pool-c be evicted at a time
