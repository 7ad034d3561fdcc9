function: volume-claim
reason: While OpenEBS's webhook would refuse the claim a new budget label, the old budget is not deleted.
include: [../objects/crds.yaml, ../objects/pools.yaml, ../objects/target.yaml, ../objects/bound-three.yaml]
brief: true
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  spec: {policy: {replicaPoolInfo: [{poolName: pool-a}, {poolName: pool-c}]}}
  status: {poolInfo: [pool-a, pool-b]}
expect: |
  warning CStorVolumeConfig/openebs/pv-1 ScalingRefused: spec.policy.replicaPoolInfo both adds and drops pools: add the new one first, and drop the old one after the rebuild. The replicas stay on pool-a, pool-b
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  spec: {policy: {replicaPoolInfo: [{poolName: pool-a}, {poolName: pool-b}]}}
expect: |
  delete PodDisruptionBudget/openebs/disksx7k2p: no claim needs the budget any more
  patch CStorVolumeConfig/openebs/pv-1: use no budget
