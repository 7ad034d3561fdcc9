function: volume-claim
reason: A missing replica or CStorVolume is reported, and never made again empty.
include: [../objects/crds.yaml, ../objects/pools.yaml, ../objects/target.yaml, ../objects/bound-two.yaml]
brief: true
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeReplica
  metadata: {namespace: openebs, name: pv-1-pool-b, finalizers: null}
---
delete: CStorVolumeReplica/openebs/pv-1-pool-b
---
deliver: ping
absent: [CStorVolumeReplica/openebs/pv-1-pool-b]
expect: |
  warning CStorVolumeConfig/openebs/pv-1 ReplicaMissing: The replica on pool-b is gone or being deleted. If another is healthy, take the pool out of spec.policy.replicaPoolInfo, and afterwards add one
  swept 1, 1 held
---
delete: CStorVolume/openebs/pv-1
---
deliver: ping
absent: [CStorVolume/openebs/pv-1]
expect: |
  warning CStorVolumeConfig/openebs/pv-1 VolumeMissing: The CStorVolume is gone or being deleted, and a new one would not know which replicas to trust. Restore it from a backup, or delete the PersistentVolumeClaim
  swept 1, 1 held
