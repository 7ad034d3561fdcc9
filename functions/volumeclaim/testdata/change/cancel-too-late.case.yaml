function: volume-claim
reason: Replicas that were made before a cancellation are listed again, or OpenEBS's webhook would admit no more writes. A pause does not say so early.
include: [../objects/crds.yaml, ../objects/pools.yaml, ../objects/target.yaml, ../objects/bound-one.yaml]
brief: true
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeReplica
metadata:
  namespace: openebs
  name: pv-1-pool-b
  labels: {openebs.io/persistent-volume: pv-1, cstorpoolinstance.openebs.io/name: pool-b}
spec: {targetIP: 10.0.7.7, capacity: 5Gi, replicaid: ID-B}
status: {phase: Recreate}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeReplica
metadata:
  namespace: openebs
  name: pv-1-pool-c
  labels: {openebs.io/persistent-volume: pv-1, cstorpoolinstance.openebs.io/name: pool-c}
spec: {targetIP: 10.0.7.7, capacity: 5Gi, replicaid: ID-C}
status: {phase: Recreate}
---
paused: true
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1, annotations: {clusterfn.dev/pools: "pool-a,pool-b,pool-c"}}
  spec: {desiredReplicationFactor: 3}
---
deliver: update CStorVolumeConfig/openebs/pv-1
expect: |
  would patch CStorVolumeConfig/openebs/pv-1: list and report replicas on pool-a, pool-b, pool-c
  note CStorVolumeConfig/openebs/pv-1 WouldChange: Not done (paused): list and report replicas on pool-a, pool-b, pool-c
---
paused: false
---
deliver: ping
check:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1, annotations: {clusterfn.dev/cancel-scaling: null, clusterfn.dev/restore-pools: null}}
  spec: {policy: {replicaPoolInfo: [{poolName: pool-a}, {poolName: pool-b}, {poolName: pool-c}]}}
  status: {phase: Bound, poolInfo: [pool-a, pool-b, pool-c]}
expect: |
  patch CStorVolumeConfig/openebs/pv-1: list and report replicas on pool-a, pool-b, pool-c
  patch CStorVolume/openebs/pv-1: note that scaling is over
  patch CStorVolumeConfig/openebs/pv-1: use the budget cstor-pools-139cfd6c82a9a014
  create PodDisruptionBudget/openebs/cstor-pools-139cfd6c82a9a014: let only one of pool-a, pool-b, pool-c be evicted at a time
  warning CStorVolumeConfig/openebs/pv-1 ScalingRefused: The replicas on pool-b, pool-c had been made already, so spec.policy.replicaPoolInfo lists them again. Drop one at a time
  swept 2, 1 changed, 1 held
