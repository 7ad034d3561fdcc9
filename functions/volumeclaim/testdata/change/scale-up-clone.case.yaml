function: volume-claim
reason: Several replicas can be added at once. Each has today's size, and rebuilds even if the volume was a clone or a restore.
include: [../objects/crds.yaml, ../objects/pools.yaml, ../objects/target.yaml, ../objects/bound-one.yaml]
brief: true
---
edit:
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1, annotations: {openebs.io/created-through: restore}}
  spec: {capacity: {storage: 8Gi}, cstorVolumeSource: origin@snap-1}
  status: {capacity: {storage: 8Gi}}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1}
  spec: {capacity: 8Gi}
  status: {capacity: 8Gi}
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  spec: {policy: {replicaPoolInfo: [{poolName: pool-a}, {poolName: pool-b}, {poolName: pool-c}]}}
check:
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  status: {phase: Bound, poolInfo: [pool-a, pool-b, pool-c]}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeReplica
  metadata: {namespace: openebs, name: pv-1-pool-b, labels: {openebs.io/cloned: null}, annotations: {openebs.io/snapshot: null, isRestoreVol: null}}
  spec: {capacity: 8Gi}
expect: |
  patch CStorVolume/openebs/pv-1: ask the target to admit pool-b, pool-c
  create CStorVolumeReplica/openebs/pv-1-pool-b: put a replica on pool-b to be rebuilt
  create CStorVolumeReplica/openebs/pv-1-pool-c: put a replica on pool-c to be rebuilt
  patch CStorVolumeConfig/openebs/pv-1: report replicas on pool-a, pool-b, pool-c
  patch CStorVolume/openebs/pv-1: note that scaling is over
  patch CStorVolumeConfig/openebs/pv-1: use the budget cstor-pools-139cfd6c82a9a014
  create PodDisruptionBudget/openebs/cstor-pools-139cfd6c82a9a014: let only one of pool-a, pool-b, pool-c be evicted at a time
