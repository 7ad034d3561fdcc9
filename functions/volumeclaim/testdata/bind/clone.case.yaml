function: volume-claim
reason: A clone goes only where its source has a replica, and its replicas name the snapshot.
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
  provision: {capacity: {storage: 5Gi}, replicaCount: 1}
  policy: {provision: {replicaAffinity: false}, replica: {}, target: {}}
  cstorVolumeSource: origin@snap-1
status: {phase: Pending}
versionDetails: {}
---
deliver: add CStorVolumeConfig/openebs/pv-1
check:
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  status: {phase: Bound, poolInfo: [pool-a]}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1, labels: {openebs.io/source-volume: origin}}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeReplica
  metadata:
    namespace: openebs
    name: pv-1-pool-a
    labels: {openebs.io/cloned: "true"}
    annotations: {openebs.io/source-volume: origin, openebs.io/snapshot: snap-1}
expect: |
  create Service/openebs/pv-1: give the target an address
  create CStorVolume/openebs/pv-1: make a volume of 5Gi with replication factor 1
  create Deployment/openebs/pv-1-target: run the target
  patch CStorVolumeConfig/openebs/pv-1: choose the pools pool-a
  create CStorVolumeReplica/openebs/pv-1-pool-a: put a replica on pool-a
  patch CStorVolumeConfig/openebs/pv-1: bind on pool-a
