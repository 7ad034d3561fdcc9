function: volume-claim
reason: A choice is never revised, since another process may be acting on it. The claim binds when the pool is back.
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
status: {phase: OFFLINE, readOnly: false, provisionedReplicas: 0, healthyReplicas: 0}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeConfig
metadata:
  namespace: openebs
  name: pv-1
  uid: uid-claim-pv-1
  labels: {openebs.io/cstor-pool-cluster: disks}
  annotations: {openebs.io/persistent-volume-claim: data, clusterfn.dev/pools: pool-b}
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
deliver: update CStorVolumeConfig/openebs/pv-1
check:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  status: {phase: Pending}
absent: [CStorVolumeReplica/openebs/pv-1-pool-a, CStorVolumeReplica/openebs/pv-1-pool-b]
expect: |
  warning CStorVolumeConfig/openebs/pv-1 PoolUnusable: pool-b: OFFLINE. The claim binds once its chosen pools are usable. To choose again, remove the annotation clusterfn.dev/pools
  CStorVolumeConfig/openebs/pv-1 waits for a pool to become usable
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorPoolInstance
  metadata: {namespace: openebs, name: pool-b}
  status: {phase: ONLINE}
check:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  status: {phase: Bound, poolInfo: [pool-b]}
absent: [CStorVolumeReplica/openebs/pv-1-pool-a]
expect: |
  create CStorVolumeReplica/openebs/pv-1-pool-b: put a replica on pool-b
  patch CStorVolumeConfig/openebs/pv-1: bind on pool-b
