function: volume-claim
reason: A pool that comes back gets a new replica once it has destroyed the old one.
include: [../objects/crds.yaml, ../objects/pools.yaml, ../objects/target.yaml, ../objects/bound-two.yaml]
brief: true
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  spec: {policy: {replicaPoolInfo: [{poolName: pool-a}]}}
expect: |
  patch CStorVolume/openebs/pv-1: ask the target to let go of pool-b
  CStorVolumeConfig/openebs/pv-1 waits for the target to let go of pool-b
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1}
  spec: {replicationFactor: 1, consistencyFactor: 1}
  status: {replicaDetails: {knownReplicas: {ID-B: null}}}
expect: |
  delete CStorVolumeReplica/openebs/pv-1-pool-b: the target has let go of this replica
  patch CStorVolumeConfig/openebs/pv-1: report replicas on pool-a
  patch CStorVolume/openebs/pv-1: note that scaling is over
  patch CStorVolume/openebs/pv-1: stop following the target
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  spec: {policy: {replicaPoolInfo: [{poolName: pool-a}, {poolName: pool-b}]}}
check:
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  status: {phase: Bound, poolInfo: [pool-a]}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeReplica
  metadata: {namespace: openebs, name: pv-1-pool-b, deletionTimestamp: "2026-01-01T00:00:00Z"}
expect: |
  CStorVolumeConfig/openebs/pv-1 waits for pool-b to destroy its old replica
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeReplica
  metadata: {namespace: openebs, name: pv-1-pool-b, finalizers: null}
check:
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  status: {phase: Bound, poolInfo: [pool-a, pool-b]}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeReplica
  metadata: {namespace: openebs, name: pv-1-pool-b, deletionTimestamp: null}
  status: {phase: Recreate}
expect: |
  patch CStorVolume/openebs/pv-1: ask the target to admit pool-b
  create CStorVolumeReplica/openebs/pv-1-pool-b: put a replica on pool-b to be rebuilt
  patch CStorVolumeConfig/openebs/pv-1: report replicas on pool-a, pool-b
  patch CStorVolume/openebs/pv-1: note that scaling is over
