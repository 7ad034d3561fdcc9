function: volume-claim
reason: A pool that is put back before the target has begun keeps its replica.
include: [../objects/crds.yaml, ../objects/pools.yaml, ../objects/target.yaml, ../objects/bound-two.yaml]
brief: true
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  spec: {policy: {replicaPoolInfo: [{poolName: pool-a}]}}
check:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1}
  spec: {desiredReplicationFactor: 1, replicaDetails: {knownReplicas: {ID-A: guid-a, ID-B: null}}}
expect: |
  patch CStorVolume/openebs/pv-1: ask the target to let go of pool-b
  CStorVolumeConfig/openebs/pv-1 waits for the target to let go of pool-b
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  spec: {policy: {replicaPoolInfo: [{poolName: pool-a}, {poolName: pool-b}]}}
check:
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeReplica
  metadata: {namespace: openebs, name: pv-1-pool-b, deletionTimestamp: null}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1, labels: {clusterfn.dev/changing: null}, annotations: {clusterfn.dev/pools: null}}
  spec: {replicationFactor: 2, desiredReplicationFactor: 2, consistencyFactor: 2}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1}
  spec: {replicaDetails: {knownReplicas: {ID-A: guid-a, ID-B: guid-b}}}
expect: |
  patch CStorVolume/openebs/pv-1: keep the replica on pool-b after all
  patch CStorVolume/openebs/pv-1: note that scaling is over
  patch CStorVolume/openebs/pv-1: stop following the target
