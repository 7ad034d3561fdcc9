function: volume-claim
reason: A Pending claim with more replicas than it asks for is not bound, and none is deleted.
include: [../objects/crds.yaml, ../objects/pools.yaml, ../objects/target.yaml]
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
  provision: {capacity: {storage: 5Gi}, replicaCount: 1}
  policy: {provision: {replicaAffinity: false}, replica: {}, target: {}}
status: {phase: Pending}
versionDetails: {}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolume
metadata:
  namespace: openebs
  name: pv-1
  uid: uid-volume
  labels: {openebs.io/persistent-volume: pv-1}
  ownerReferences: [{apiVersion: cstor.openebs.io/v1, kind: CStorVolumeConfig, name: pv-1, uid: uid-claim-pv-1, controller: true}]
spec:
  capacity: 5Gi
  targetIP: 10.0.7.7
  replicationFactor: 1
  desiredReplicationFactor: 1
  consistencyFactor: 1
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeReplica
metadata:
  namespace: openebs
  name: pv-1-pool-a
  labels: {openebs.io/persistent-volume: pv-1, cstorpoolinstance.openebs.io/name: pool-a}
  finalizers: [cstorvolumereplica.openebs.io/finalizer]
  ownerReferences: [{apiVersion: cstor.openebs.io/v1, kind: CStorVolume, name: pv-1, uid: uid-volume, controller: true}]
spec: {targetIP: 10.0.7.7, capacity: 5Gi, replicaid: ID-A}
status: {phase: Healthy}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeReplica
metadata:
  namespace: openebs
  name: pv-1-pool-b
  labels: {openebs.io/persistent-volume: pv-1, cstorpoolinstance.openebs.io/name: pool-b}
  finalizers: [cstorvolumereplica.openebs.io/finalizer]
  ownerReferences: [{apiVersion: cstor.openebs.io/v1, kind: CStorVolume, name: pv-1, uid: uid-volume, controller: true}]
spec: {targetIP: 10.0.7.7, capacity: 5Gi, replicaid: ID-B}
status: {phase: Healthy}
---
deliver: update CStorVolumeConfig/openebs/pv-1
check:
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  status: {phase: Pending}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeReplica
  metadata: {namespace: openebs, name: pv-1-pool-a, deletionTimestamp: null}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeReplica
  metadata: {namespace: openebs, name: pv-1-pool-b, deletionTimestamp: null}
expect: |
  warning CStorVolumeConfig/openebs/pv-1 TooManyReplicas: The replica count is 1, but there are replicas on pool-a, pool-b. Delete those that are not wanted
