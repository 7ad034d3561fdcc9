function: volume-claim
reason: The target's agreement to lose one replica is never spent on another that the list drops meanwhile.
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
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1}
  spec: {replicationFactor: 1, consistencyFactor: 1}
  status: {replicaDetails: {knownReplicas: {ID-B: null}}}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  spec: {policy: {replicaPoolInfo: [{poolName: pool-b}]}}
check:
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  status: {phase: Bound, poolInfo: [pool-a]}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeReplica
  metadata: {namespace: openebs, name: pv-1-pool-a, deletionTimestamp: null}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeReplica
  metadata: {namespace: openebs, name: pv-1-pool-b, deletionTimestamp: "2026-01-01T00:00:00Z"}
expect: |
  delete CStorVolumeReplica/openebs/pv-1-pool-b: the target has let go of this replica
  patch CStorVolumeConfig/openebs/pv-1: report replicas on pool-a
  patch CStorVolume/openebs/pv-1: note that scaling is over
  patch CStorVolume/openebs/pv-1: stop following the target
  warning CStorVolumeConfig/openebs/pv-1 ScalingRefused: spec.policy.replicaPoolInfo both adds and drops pools: add the new one first, and drop the old one after the rebuild. The replicas stay on pool-a
