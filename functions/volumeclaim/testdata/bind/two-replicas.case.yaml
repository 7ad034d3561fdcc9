function: volume-claim
reason: Two replicas get no budget, and pools that are ranked by a hash of the claim and the pool.
include: [../objects/crds.yaml, ../objects/pools.yaml]
brief: true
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
status: {phase: Pending}
versionDetails: {}
---
deliver: add CStorVolumeConfig/openebs/pv-1
check:
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1, labels: {openebs.io/pod-disruption-budget: null}}
  status: {phase: Bound, poolInfo: [pool-b, pool-c]}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1}
  spec: {replicationFactor: 2, desiredReplicationFactor: 2, consistencyFactor: 2}
expect: |
  create Service/openebs/pv-1: give the target an address
  create CStorVolume/openebs/pv-1: make a volume of 5Gi with replication factor 2
  create Deployment/openebs/pv-1-target: run the target
  patch CStorVolumeConfig/openebs/pv-1: choose the pools pool-b, pool-c
  create CStorVolumeReplica/openebs/pv-1-pool-b: put a replica on pool-b
  create CStorVolumeReplica/openebs/pv-1-pool-c: put a replica on pool-c
  patch CStorVolumeConfig/openebs/pv-1: bind on pool-b, pool-c
