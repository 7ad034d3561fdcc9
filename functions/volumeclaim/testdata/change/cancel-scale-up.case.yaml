function: volume-claim
reason: Pools that cannot be added are taken off the list one at a time, as OpenEBS's webhook demands.
include: [../objects/crds.yaml, ../objects/pools.yaml, ../objects/target.yaml, ../objects/bound-one.yaml]
brief: true
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  spec: {policy: {replicaPoolInfo: [{poolName: pool-a}, {poolName: pool-x}, {poolName: pool-y}, {poolName: pool-z}]}}
expect: |
  warning CStorVolumeConfig/openebs/pv-1 PoolUnusable: pool-x, pool-y, pool-z: not in pool cluster disks. No replica is added until each new pool in spec.policy.replicaPoolInfo is usable. To give up, annotate the claim clusterfn.dev/cancel-scaling=true
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1, annotations: {clusterfn.dev/cancel-scaling: "true"}}
check:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1, annotations: {clusterfn.dev/cancel-scaling: null, clusterfn.dev/restore-pools: null}}
  spec: {policy: {replicaPoolInfo: [{poolName: pool-a}]}}
  status: {phase: Bound, poolInfo: [pool-a]}
expect: |
  patch CStorVolumeConfig/openebs/pv-1: begin to cancel scaling
  patch CStorVolumeConfig/openebs/pv-1: take pool-x off the pool list
  patch CStorVolumeConfig/openebs/pv-1: take pool-y off the pool list
  patch CStorVolumeConfig/openebs/pv-1: put the pool list back to pool-a
