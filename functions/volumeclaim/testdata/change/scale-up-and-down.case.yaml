function: volume-claim
reason: A replica that a frozen process makes after its pool was dropped again does not stay.
include: [../objects/crds.yaml, ../objects/pools.yaml, ../objects/target.yaml, ../objects/bound-one.yaml]
brief: true
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  spec: {policy: {replicaPoolInfo: [{poolName: pool-a}, {poolName: pool-b}]}}
expect: |
  patch CStorVolume/openebs/pv-1: ask the target to admit pool-b
  create CStorVolumeReplica/openebs/pv-1-pool-b: put a replica on pool-b to be rebuilt
  patch CStorVolumeConfig/openebs/pv-1: report replicas on pool-a, pool-b
  patch CStorVolume/openebs/pv-1: note that scaling is over
---
# The target never knew the new replica, so it has nothing to agree to.
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  spec: {policy: {replicaPoolInfo: [{poolName: pool-a}]}}
check:
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  status: {phase: Bound, poolInfo: [pool-a]}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeReplica
  metadata: {namespace: openebs, name: pv-1-pool-b, deletionTimestamp: "2026-01-01T00:00:00Z"}
expect: |
  patch CStorVolume/openebs/pv-1: ask the target to let go of pool-b
  delete CStorVolumeReplica/openebs/pv-1-pool-b: the target has let go of this replica
  patch CStorVolumeConfig/openebs/pv-1: report replicas on pool-a
  patch CStorVolume/openebs/pv-1: note that scaling is over
  patch CStorVolume/openebs/pv-1: stop following the target
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeReplica
  metadata: {namespace: openebs, name: pv-1-pool-b, finalizers: null}
absent: [CStorVolumeReplica/openebs/pv-1-pool-b]
---
put:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeReplica
  metadata:
    namespace: openebs
    name: pv-1-pool-b
    labels: {openebs.io/persistent-volume: pv-1, cstorpoolinstance.openebs.io/name: pool-b}
    finalizers: [cstorvolumereplica.openebs.io/finalizer]
    ownerReferences: [{apiVersion: cstor.openebs.io/v1, kind: CStorVolume, name: pv-1, uid: uid-volume, controller: true}]
  spec: {targetIP: 10.0.7.7, capacity: 5Gi, replicaid: ID-B}
  status: {phase: Recreate}
check:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeReplica
  metadata: {namespace: openebs, name: pv-1-pool-b, deletionTimestamp: null}
---
deliver: ping
check:
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeReplica
  metadata: {namespace: openebs, name: pv-1-pool-b, deletionTimestamp: "2026-01-01T00:00:00Z"}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeReplica
  metadata: {namespace: openebs, name: pv-1-pool-a, deletionTimestamp: null}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1, labels: {clusterfn.dev/changing: null}, annotations: {clusterfn.dev/pools: null}}
  spec: {replicationFactor: 1, desiredReplicationFactor: 1, consistencyFactor: 1}
expect: |
  delete CStorVolumeReplica/openebs/pv-1-pool-b: the volume has left pool-b, and its target does not use this replica
  swept 1, 1 changed
