function: volume-claim
reason: With replica affinity, the pool on the application's node goes first. One replica gets no budget.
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
  annotations: {openebs.io/persistent-volume-claim: data, openebs.io/volume-policy: fast}
  finalizers: [cvc.openebs.io/finalizer]
publish: {nodeId: node-a}
spec:
  capacity: {storage: 5Gi}
  provision: {capacity: {storage: 5Gi}, replicaCount: 1}
  policy: {provision: {replicaAffinity: false}, replica: {}, target: {}}
status: {phase: Pending}
versionDetails: {}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumePolicy
metadata: {namespace: openebs, name: fast}
spec:
  provision: {replicaAffinity: true}
---
# By rank alone it would be pool-c.
deliver: add CStorVolumeConfig/openebs/pv-1
check:
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1, labels: {openebs.io/pod-disruption-budget: null}}
  status: {phase: Bound, poolInfo: [pool-a]}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1}
  spec: {replicationFactor: 1, desiredReplicationFactor: 1, consistencyFactor: 1}
expect: |
  create Service/openebs/pv-1: give the target an address
  create CStorVolume/openebs/pv-1: make a volume of 5Gi with replication factor 1
  create Deployment/openebs/pv-1-target: run the target
  patch CStorVolumeConfig/openebs/pv-1: choose the pools pool-a
  create CStorVolumeReplica/openebs/pv-1-pool-a: put a replica on pool-a
  patch CStorVolumeConfig/openebs/pv-1: bind on pool-a
