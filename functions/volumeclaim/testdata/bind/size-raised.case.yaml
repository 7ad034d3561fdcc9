function: volume-claim
reason: A size that was raised after the CStorVolume was made is bound at the old size, and then resized.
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
  capacity: {storage: 10Gi}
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
deliver: update CStorVolumeConfig/openebs/pv-1
check:
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  status: {phase: Bound, poolInfo: [pool-c], capacity: {storage: 5Gi}}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1, labels: {clusterfn.dev/changing: "true"}}
  spec: {capacity: 5Gi}
expect: |
  patch CStorVolumeConfig/openebs/pv-1: choose the pools pool-c
  create CStorVolumeReplica/openebs/pv-1-pool-c: put a replica on pool-c
  patch CStorVolumeConfig/openebs/pv-1: bind on pool-c
  patch CStorVolumeConfig/openebs/pv-1: start resizing
  patch CStorVolume/openebs/pv-1: follow the target
  CStorVolumeConfig/openebs/pv-1 waits for the target to serve 5Gi
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1}
  status: {capacity: 5Gi}
check:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1, labels: {clusterfn.dev/changing: "true"}}
  spec: {capacity: 10Gi}
expect: |
  patch CStorVolume/openebs/pv-1: grow from 5Gi to 10Gi
  CStorVolumeConfig/openebs/pv-1 waits for the target to serve 10Gi
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1}
  status: {capacity: 10Gi}
check:
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  status: {capacity: {storage: 10Gi}, condition: null}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1, labels: {clusterfn.dev/changing: null}}
  spec: {capacity: 10Gi}
expect: |
  patch CStorVolumeConfig/openebs/pv-1: report the size 10Gi
  patch CStorVolume/openebs/pv-1: stop following the target
