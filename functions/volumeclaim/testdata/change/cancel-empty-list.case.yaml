function: volume-claim
reason: OpenEBS's webhook lets a user empty the list of a single replica, and not fill it again. Cancelling does, though not in a pause.
include: [../objects/crds.yaml, ../objects/pools.yaml, ../objects/target.yaml, ../objects/bound-one.yaml]
brief: true
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  spec: {policy: {replicaPoolInfo: []}}
expect: |
  warning CStorVolumeConfig/openebs/pv-1 ScalingRefused: spec.policy.replicaPoolInfo is empty, which would destroy the data: to put it back, annotate the claim clusterfn.dev/cancel-scaling=true. The replicas stay on pool-a
---
paused: true
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1, annotations: {clusterfn.dev/cancel-scaling: "true"}}
expect: |
  would patch CStorVolumeConfig/openebs/pv-1: begin to cancel scaling
  note CStorVolumeConfig/openebs/pv-1 WouldChange: Not done (paused): begin to cancel scaling
---
paused: false
---
deliver: ping
check:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1, annotations: {clusterfn.dev/cancel-scaling: null, clusterfn.dev/restore-pools: null}}
  spec: {policy: {replicaPoolInfo: [{poolName: pool-a}]}}
  status: {phase: Bound, poolInfo: [pool-a]}
expect: |
  patch CStorVolumeConfig/openebs/pv-1: begin to cancel scaling
  patch CStorVolumeConfig/openebs/pv-1: put the pool list back to pool-a
  swept 1, 1 changed
