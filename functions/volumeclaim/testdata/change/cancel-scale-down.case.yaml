function: volume-claim
reason: A scale-down that the target has not begun is cancelled, and the replica stays.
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
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1, annotations: {clusterfn.dev/cancel-scaling: "true"}}
check:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1, annotations: {clusterfn.dev/cancel-scaling: null, clusterfn.dev/restore-pools: null}}
  spec: {policy: {replicaPoolInfo: [{poolName: pool-a}, {poolName: pool-b}]}}
  status: {phase: Bound, poolInfo: [pool-a, pool-b]}
expect: |
  patch CStorVolumeConfig/openebs/pv-1: begin to cancel scaling
  patch CStorVolumeConfig/openebs/pv-1: put the pool list back to pool-a, pool-b
  patch CStorVolume/openebs/pv-1: keep the replica on pool-b after all
  patch CStorVolume/openebs/pv-1: note that scaling is over
  patch CStorVolume/openebs/pv-1: stop following the target
---
check:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1}
  spec: {desiredReplicationFactor: 2, replicaDetails: {knownReplicas: {ID-A: guid-a, ID-B: guid-b}}}
