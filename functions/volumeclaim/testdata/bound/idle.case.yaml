function: volume-claim
reason: Heartbeats and a pool's usage bring no event. One would show here, since it would warn of the missing replica.
include: [../objects/crds.yaml, ../objects/pools.yaml, ../objects/target.yaml, ../objects/bound-two.yaml]
brief: true
---
delete: CStorVolumeReplica/openebs/pv-1-pool-b
---
edit:
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1}
  status: {lastUpdateTime: "2026-01-01T00:00:30Z"}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeReplica
  metadata: {namespace: openebs, name: pv-1-pool-a}
  status: {lastUpdateTime: "2026-01-01T00:00:30Z"}
- apiVersion: cstor.openebs.io/v1
  kind: CStorPoolInstance
  metadata: {namespace: openebs, name: pool-a}
  status: {healthyReplicas: 1}
---
advance: 1m
---
deliver: ping
expect: |
  warning CStorVolumeConfig/openebs/pv-1 ReplicaMissing: The replica on pool-b is gone or being deleted. If another is healthy, take the pool out of spec.policy.replicaPoolInfo, and afterwards add one
  swept 1, 1 held
