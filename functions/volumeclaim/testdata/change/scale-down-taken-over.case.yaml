function: volume-claim
reason: A scale-down that cvc-operator began, with the target agreed and the replica gone, is finished.
include: [../objects/crds.yaml, ../objects/pools.yaml, ../objects/target.yaml, ../objects/bound-two.yaml]
brief: true
---
edit:
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeReplica
  metadata: {namespace: openebs, name: pv-1-pool-b, finalizers: null}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  spec: {policy: {replicaPoolInfo: [{poolName: pool-a}]}}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1}
  spec: {desiredReplicationFactor: 1, replicaDetails: {knownReplicas: {ID-A: guid-a, ID-B: null}}}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1}
  spec: {replicationFactor: 1, consistencyFactor: 1}
  status: {replicaDetails: {knownReplicas: {ID-B: null}}}
lost: true
---
delete: CStorVolumeReplica/openebs/pv-1-pool-b
lost: true
---
deliver: ping
check:
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  status: {phase: Bound, poolInfo: [pool-a]}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1, labels: {clusterfn.dev/changing: null}, annotations: {clusterfn.dev/pools: null}}
  spec: {replicationFactor: 1, desiredReplicationFactor: 1, consistencyFactor: 1}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeReplica
  metadata: {namespace: openebs, name: pv-1-pool-a, deletionTimestamp: null}
expect: |
  patch CStorVolume/openebs/pv-1: ask the target to let go of pool-b
  patch CStorVolumeConfig/openebs/pv-1: report replicas on pool-a
  patch CStorVolume/openebs/pv-1: note that scaling is over
  patch CStorVolume/openebs/pv-1: stop following the target
  swept 1, 1 changed
