function: volume-claim
reason: A scale-up whose pool was lost midway ends when the pool is taken off the list.
include: [../objects/crds.yaml, ../objects/pools.yaml, ../objects/target.yaml, ../objects/bound-one.yaml]
brief: true
---
edit:
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  spec: {policy: {replicaPoolInfo: [{poolName: pool-a}, {poolName: pool-z}]}}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1, annotations: {clusterfn.dev/pools: "pool-a,pool-z"}}
  spec: {desiredReplicationFactor: 2}
check:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  status: {phase: Bound, poolInfo: [pool-a]}
expect: |
  warning CStorVolumeConfig/openebs/pv-1 PoolUnusable: pool-z: not in pool cluster disks. No replica is added until each new pool in spec.policy.replicaPoolInfo is usable. To give up, annotate the claim clusterfn.dev/cancel-scaling=true
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  spec: {policy: {replicaPoolInfo: [{poolName: pool-a}]}}
check:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1, labels: {clusterfn.dev/changing: null}, annotations: {clusterfn.dev/pools: null}}
  spec: {replicationFactor: 1, desiredReplicationFactor: 1, consistencyFactor: 1}
expect: |
  patch CStorVolume/openebs/pv-1: give up adding pool-z
  patch CStorVolume/openebs/pv-1: note that scaling is over
