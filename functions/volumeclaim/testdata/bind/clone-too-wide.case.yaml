function: volume-claim
reason: A clone that wants more replicas than its source has stays Pending, and the Warning names the source.
include: [../objects/crds.yaml, ../objects/pools.yaml]
brief: true
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeReplica
metadata:
  namespace: openebs
  name: origin-pool-a
  labels: {openebs.io/persistent-volume: origin, cstorpoolinstance.openebs.io/name: pool-a}
  finalizers: [cstorvolumereplica.openebs.io/finalizer]
spec: {targetIP: 10.0.7.7, capacity: 5Gi, replicaid: ID-A}
status: {phase: Healthy}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeConfig
metadata:
  namespace: openebs
  name: pv-1
  uid: uid-claim-pv-1
  labels: {openebs.io/cstor-pool-cluster: disks}
  annotations: {openebs.io/persistent-volume-claim: data}
  finalizers: [cvc.openebs.io/finalizer]
spec:
  capacity: {storage: 5Gi}
  provision: {capacity: {storage: 5Gi}, replicaCount: 2}
  policy: {provision: {replicaAffinity: false}, replica: {}, target: {}}
  cstorVolumeSource: origin@snap-1
status: {phase: Pending}
versionDetails: {}
---
deliver: add CStorVolumeConfig/openebs/pv-1
check:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  status: {phase: Pending}
absent: [CStorVolumeReplica/openebs/pv-1-pool-a]
expect: |
  create Service/openebs/pv-1: give the target an address
  create CStorVolume/openebs/pv-1: make a volume of 5Gi with replication factor 2
  create Deployment/openebs/pv-1-target: run the target
  warning CStorVolumeConfig/openebs/pv-1 TooFewPools: Usable pools in pool cluster disks: 1, for a replica count of 2. A clone can use only the pools of its source volume origin: repair those, or ask for fewer replicas. pool-b, pool-c: no replica of the source; pool-a: usable
