function: volume-claim
reason: Replicas that exist count toward the number, even on a pool that would not be chosen now.
include: [../objects/crds.yaml, ../objects/target.yaml]
brief: true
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
kind: CStorPoolInstance
metadata:
  namespace: openebs
  name: pool-d
  uid: uid-pool-d
  labels: {openebs.io/cstor-pool-cluster: disks, kubernetes.io/hostname: node-d}
spec: {hostName: node-d, nodeSelector: {}, dataRaidGroups: []}
status: {phase: OFFLINE, readOnly: false, provisionedReplicas: 0, healthyReplicas: 0}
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
  replicationFactor: 2
  desiredReplicationFactor: 2
  consistencyFactor: 2
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeReplica
metadata:
  namespace: openebs
  name: pv-1-pool-d
  labels: {openebs.io/persistent-volume: pv-1, cstorpoolinstance.openebs.io/name: pool-d}
  finalizers: [cstorvolumereplica.openebs.io/finalizer]
  ownerReferences: [{apiVersion: cstor.openebs.io/v1, kind: CStorVolume, name: pv-1, uid: uid-volume, controller: true}]
spec: {targetIP: 10.0.7.7, capacity: 5Gi, replicaid: ID-D}
status: {phase: Healthy}
---
deliver: update CStorVolumeConfig/openebs/pv-1
check:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  status: {phase: Bound, poolInfo: [pool-b, pool-d]}
absent: [CStorVolumeReplica/openebs/pv-1-pool-a]
expect: |
  patch CStorVolumeConfig/openebs/pv-1: choose the pools pool-b, pool-d
  create CStorVolumeReplica/openebs/pv-1-pool-b: put a replica on pool-b
  patch CStorVolumeConfig/openebs/pv-1: bind on pool-b, pool-d
