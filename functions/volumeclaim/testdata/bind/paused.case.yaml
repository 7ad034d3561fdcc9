function: volume-claim
reason: A paused function says what it would do, and binds on the first sweep after the pause.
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
  provision: {capacity: {storage: 5Gi}, replicaCount: 1}
  policy: {provision: {replicaAffinity: false}, replica: {}, target: {}}
status: {phase: Pending}
versionDetails: {}
---
paused: true
---
deliver: add CStorVolumeConfig/openebs/pv-1
check:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  status: {phase: Pending}
absent: [Service/openebs/pv-1, CStorVolume/openebs/pv-1, Deployment/openebs/pv-1-target]
expect: |
  would create Service/openebs/pv-1: give the target an address
  note CStorVolumeConfig/openebs/pv-1 WouldChange: Not done (paused): give the target an address
---
paused: false
---
deliver: ping
check:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  status: {phase: Bound, poolInfo: [pool-c]}
expect: |
  create Service/openebs/pv-1: give the target an address
  create CStorVolume/openebs/pv-1: make a volume of 5Gi with replication factor 1
  create Deployment/openebs/pv-1-target: run the target
  patch CStorVolumeConfig/openebs/pv-1: choose the pools pool-c
  create CStorVolumeReplica/openebs/pv-1-pool-c: put a replica on pool-c
  patch CStorVolumeConfig/openebs/pv-1: bind on pool-c
  swept 1, 1 changed
