function: volume-claim
reason: A replica is kept until the target agrees. Then it goes, and with it the budget.
include: [../objects/crds.yaml, ../objects/pools.yaml, ../objects/target.yaml, ../objects/bound-three.yaml]
brief: true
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
  status: {phase: Bound, poolInfo: [pool-a, pool-b, pool-c]}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1}
  spec: {desiredReplicationFactor: 2, replicaDetails: {knownReplicas: {ID-A: guid-a, ID-C: null}}}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1}
  spec: {replicationFactor: 3, desiredReplicationFactor: 2, consistencyFactor: 2}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeReplica
  metadata: {namespace: openebs, name: pv-1-pool-c, deletionTimestamp: null}
expect: |
  patch CStorVolume/openebs/pv-1: ask the target to let go of pool-c
  CStorVolumeConfig/openebs/pv-1 waits for the target to let go of pool-c
---
# A heartbeat is no agreement.
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1}
  status: {lastUpdateTime: "2026-01-01T00:00:30Z"}
check:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeReplica
  metadata: {namespace: openebs, name: pv-1-pool-c, deletionTimestamp: null}
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1}
  spec: {replicationFactor: 2, consistencyFactor: 2}
  status: {replicaDetails: {knownReplicas: {ID-C: null}}}
check:
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1, labels: {openebs.io/pod-disruption-budget: null}}
  status: {phase: Bound, poolInfo: [pool-a, pool-b]}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeReplica
  metadata: {namespace: openebs, name: pv-1-pool-c, deletionTimestamp: "2026-01-01T00:00:00Z"}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeReplica
  metadata: {namespace: openebs, name: pv-1-pool-a, deletionTimestamp: null}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeReplica
  metadata: {namespace: openebs, name: pv-1-pool-b, deletionTimestamp: null}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1, labels: {clusterfn.dev/changing: null}, annotations: {clusterfn.dev/pools: null}}
  spec: {replicationFactor: 2, desiredReplicationFactor: 2, consistencyFactor: 2}
absent: [PodDisruptionBudget/openebs/disksx7k2p]
expect: |
  delete CStorVolumeReplica/openebs/pv-1-pool-c: the target has let go of this replica
  patch CStorVolumeConfig/openebs/pv-1: report replicas on pool-a, pool-b
  patch CStorVolume/openebs/pv-1: note that scaling is over
  delete PodDisruptionBudget/openebs/disksx7k2p: no claim needs the budget any more
  patch CStorVolumeConfig/openebs/pv-1: use no budget
  patch CStorVolume/openebs/pv-1: stop following the target
