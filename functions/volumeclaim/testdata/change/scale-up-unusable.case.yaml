function: volume-claim
reason: An unknown, foreign or ailing pool leaves the volume untouched, until it is usable.
include: [../objects/crds.yaml, ../objects/pools.yaml, ../objects/target.yaml, ../objects/bound-one.yaml]
brief: true
---
apiVersion: cstor.openebs.io/v1
kind: CStorPoolInstance
metadata:
  namespace: openebs
  name: pool-d
  uid: uid-pool-d
  labels: {openebs.io/cstor-pool-cluster: other, kubernetes.io/hostname: node-d}
spec: {hostName: node-d, nodeSelector: {}, dataRaidGroups: []}
status: {phase: ONLINE, readOnly: false, provisionedReplicas: 0, healthyReplicas: 0}
---
apiVersion: cstor.openebs.io/v1
kind: CStorPoolInstance
metadata:
  namespace: openebs
  name: pool-e
  uid: uid-pool-e
  labels: {openebs.io/cstor-pool-cluster: disks, kubernetes.io/hostname: node-e}
spec: {hostName: node-e, nodeSelector: {}, dataRaidGroups: []}
status: {phase: OFFLINE, readOnly: false, provisionedReplicas: 0, healthyReplicas: 0}
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  spec: {policy: {replicaPoolInfo: [{poolName: pool-a}, {poolName: pool-b}, {poolName: pool-d}, {poolName: pool-z}]}}
check:
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  status: {phase: Bound, poolInfo: [pool-a]}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1, labels: {clusterfn.dev/changing: null}, annotations: {clusterfn.dev/pools: null}}
  spec: {replicationFactor: 1, desiredReplicationFactor: 1, consistencyFactor: 1}
absent: [CStorVolumeReplica/openebs/pv-1-pool-b, CStorVolumeReplica/openebs/pv-1-pool-d]
expect: |
  warning CStorVolumeConfig/openebs/pv-1 PoolUnusable: pool-d, pool-z: not in pool cluster disks. No replica is added until each new pool in spec.policy.replicaPoolInfo is usable. To give up, annotate the claim clusterfn.dev/cancel-scaling=true
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  spec: {policy: {replicaPoolInfo: [{poolName: pool-a}, {poolName: pool-e}]}}
check:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1, labels: {clusterfn.dev/changing: null}, annotations: {clusterfn.dev/pools: null}}
  spec: {replicationFactor: 1, desiredReplicationFactor: 1, consistencyFactor: 1}
expect: |
  warning CStorVolumeConfig/openebs/pv-1 PoolUnusable: pool-e: OFFLINE. No replica is added until each new pool in spec.policy.replicaPoolInfo is usable. To give up, annotate the claim clusterfn.dev/cancel-scaling=true
  CStorVolumeConfig/openebs/pv-1 waits for a pool to become usable
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorPoolInstance
  metadata: {namespace: openebs, name: pool-e}
  status: {phase: ONLINE}
check:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  status: {phase: Bound, poolInfo: [pool-a, pool-e]}
expect: |
  patch CStorVolume/openebs/pv-1: ask the target to admit pool-e
  create CStorVolumeReplica/openebs/pv-1-pool-e: put a replica on pool-e to be rebuilt
  patch CStorVolumeConfig/openebs/pv-1: report replicas on pool-a, pool-e
  patch CStorVolume/openebs/pv-1: note that scaling is over
