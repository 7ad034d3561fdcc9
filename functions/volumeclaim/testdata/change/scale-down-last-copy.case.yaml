function: volume-claim
reason: The only replica with the data stays until the one that was added has been rebuilt.
include: [../objects/crds.yaml, ../objects/pools.yaml, ../objects/target.yaml, ../objects/bound-one.yaml]
brief: true
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  spec: {policy: {replicaPoolInfo: [{poolName: pool-a}, {poolName: pool-c}]}}
expect: |
  patch CStorVolume/openebs/pv-1: ask the target to admit pool-c
  create CStorVolumeReplica/openebs/pv-1-pool-c: put a replica on pool-c to be rebuilt
  patch CStorVolumeConfig/openebs/pv-1: report replicas on pool-a, pool-c
  patch CStorVolume/openebs/pv-1: note that scaling is over
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  spec: {policy: {replicaPoolInfo: [{poolName: pool-c}]}}
check:
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  status: {phase: Bound, poolInfo: [pool-a, pool-c]}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeReplica
  metadata: {namespace: openebs, name: pv-1-pool-a, deletionTimestamp: null}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1}
  spec: {desiredReplicationFactor: 2, replicaDetails: {knownReplicas: {ID-A: guid-a}}}
expect: |
  patch CStorVolume/openebs/pv-1: follow the target
  warning CStorVolumeConfig/openebs/pv-1 ScalingHeld: The replica on pool-a is kept, since those on pool-c are missing or not yet known to the target. Let them finish rebuilding, or annotate the claim clusterfn.dev/cancel-scaling=true
  CStorVolumeConfig/openebs/pv-1 waits for the target to trust the replicas that stay
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1}
  spec: {replicationFactor: 2, replicaDetails: {knownReplicas: {"6063389664600429190": guid-c}}}
  status: {replicaDetails: {knownReplicas: {"6063389664600429190": guid-c}}}
check:
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeReplica
  metadata: {namespace: openebs, name: pv-1-pool-a, deletionTimestamp: null}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1}
  spec: {desiredReplicationFactor: 1, replicaDetails: {knownReplicas: {ID-A: null}}}
expect: |
  patch CStorVolume/openebs/pv-1: ask the target to let go of pool-a
  CStorVolumeConfig/openebs/pv-1 waits for the target to let go of pool-a
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1}
  spec: {replicationFactor: 1, consistencyFactor: 1}
  status: {replicaDetails: {knownReplicas: {ID-A: null}}}
check:
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  status: {phase: Bound, poolInfo: [pool-c]}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeReplica
  metadata: {namespace: openebs, name: pv-1-pool-a, deletionTimestamp: "2026-01-01T00:00:00Z"}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeReplica
  metadata: {namespace: openebs, name: pv-1-pool-c, deletionTimestamp: null}
expect: |
  delete CStorVolumeReplica/openebs/pv-1-pool-a: the target has let go of this replica
  patch CStorVolumeConfig/openebs/pv-1: report replicas on pool-c
  patch CStorVolume/openebs/pv-1: note that scaling is over
  patch CStorVolume/openebs/pv-1: stop following the target
