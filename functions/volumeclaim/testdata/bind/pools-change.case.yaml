function: volume-claim
reason: A better pool comes online after the choice. Every process keeps to the choice, so there is no second replica.
include: [../objects/crds.yaml]
brief: true
---
apiVersion: cstor.openebs.io/v1
kind: CStorPoolInstance
metadata:
  namespace: openebs
  name: pool-c
  uid: uid-pool-c
  labels: {openebs.io/cstor-pool-cluster: disks, kubernetes.io/hostname: node-c}
spec: {hostName: node-c, nodeSelector: {}, dataRaidGroups: []}
status: {phase: OFFLINE, readOnly: false, provisionedReplicas: 0, healthyReplicas: 0}
---
apiVersion: cstor.openebs.io/v1
kind: CStorPoolInstance
metadata:
  namespace: openebs
  name: pool-a
  uid: uid-pool-a
  labels: {openebs.io/cstor-pool-cluster: disks, kubernetes.io/hostname: node-a}
spec: {hostName: node-a, nodeSelector: {}, dataRaidGroups: []}
status: {phase: ONLINE, readOnly: false, provisionedReplicas: 0, healthyReplicas: 0}
---
apiVersion: cstor.openebs.io/v1
kind: CStorPoolInstance
metadata:
  namespace: openebs
  name: pool-b
  uid: uid-pool-b
  labels: {openebs.io/cstor-pool-cluster: disks, kubernetes.io/hostname: node-b}
spec: {hostName: node-b, nodeSelector: {}, dataRaidGroups: []}
status: {phase: ONLINE, readOnly: false, provisionedReplicas: 0, healthyReplicas: 0}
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
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorPoolInstance
  metadata: {namespace: openebs, name: pool-c}
  status: {phase: ONLINE}
before: create CStorVolumeReplica/*
---
deliver: add CStorVolumeConfig/openebs/pv-1
check:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  status: {phase: Bound, poolInfo: [pool-b]}
absent: [CStorVolumeReplica/openebs/pv-1-pool-c]
expect: |
  create Service/openebs/pv-1: give the target an address
  create CStorVolume/openebs/pv-1: make a volume of 5Gi with replication factor 1
  create Deployment/openebs/pv-1-target: run the target
  patch CStorVolumeConfig/openebs/pv-1: choose the pools pool-b
  create CStorVolumeReplica/openebs/pv-1-pool-b: put a replica on pool-b
  patch CStorVolumeConfig/openebs/pv-1: bind on pool-b
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorPoolInstance
  metadata: {namespace: openebs, name: pool-b}
  status: {phase: OFFLINE}
---
deliver: ping
check:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  status: {phase: Bound, poolInfo: [pool-b]}
absent: [CStorVolumeReplica/openebs/pv-1-pool-c]
expect: |
  swept 1
