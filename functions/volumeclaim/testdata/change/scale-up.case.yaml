function: volume-claim
reason: A third pool raises only the desired factor, and gets a Recreate replica with an ID, and a budget.
include: [../objects/crds.yaml, ../objects/pools.yaml, ../objects/target.yaml, ../objects/bound-two.yaml]
brief: true
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  spec: {policy: {replicaPoolInfo: [{poolName: pool-a}, {poolName: pool-b}, {poolName: pool-c}]}}
check:
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1, labels: {openebs.io/pod-disruption-budget: cstor-pools-139cfd6c82a9a014}}
  status: {phase: Bound, poolInfo: [pool-a, pool-b, pool-c]}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1, labels: {clusterfn.dev/changing: null}, annotations: {clusterfn.dev/pools: null}}
  spec: {replicationFactor: 2, desiredReplicationFactor: 3, consistencyFactor: 2}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeReplica
  metadata: {namespace: openebs, name: pv-1-pool-c}
  spec: {replicaid: "6063389664600429190", targetIP: 10.0.7.7, capacity: 5Gi}
  status: {phase: Recreate}
- apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {namespace: openebs, name: cstor-pools-139cfd6c82a9a014}
expect: |
  patch CStorVolume/openebs/pv-1: ask the target to admit pool-c
  create CStorVolumeReplica/openebs/pv-1-pool-c: put a replica on pool-c to be rebuilt
  patch CStorVolumeConfig/openebs/pv-1: report replicas on pool-a, pool-b, pool-c
  patch CStorVolume/openebs/pv-1: note that scaling is over
  patch CStorVolumeConfig/openebs/pv-1: use the budget cstor-pools-139cfd6c82a9a014
  create PodDisruptionBudget/openebs/cstor-pools-139cfd6c82a9a014: let only one of pool-a, pool-b, pool-c be evicted at a time
