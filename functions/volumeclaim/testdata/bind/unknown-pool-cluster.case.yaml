function: volume-claim
reason: A claim waits for its pool cluster with no pod awake, and binds when a new pool has come online.
include: [../objects/crds.yaml]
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
deliver: add CStorVolumeConfig/openebs/pv-1
check:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  status: {phase: Pending}
expect: |
  create Service/openebs/pv-1: give the target an address
  create CStorVolume/openebs/pv-1: make a volume of 5Gi with replication factor 1
  create Deployment/openebs/pv-1-target: run the target
  warning CStorVolumeConfig/openebs/pv-1 TooFewPools: Pool cluster disks has no pools. Create it, and the claim binds; or correct the StorageClass's cstorPoolCluster
---
put:
  apiVersion: cstor.openebs.io/v1
  kind: CStorPoolInstance
  metadata:
    namespace: openebs
    name: pool-a
    uid: uid-pool-a
    labels: {openebs.io/cstor-pool-cluster: disks, kubernetes.io/hostname: node-a}
  spec: {hostName: node-a, nodeSelector: {}, dataRaidGroups: []}
  status: {phase: "", readOnly: false, provisionedReplicas: 0, healthyReplicas: 0}
check:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  status: {phase: Pending}
expect: |
  warning CStorVolumeConfig/openebs/pv-1 TooFewPools: Usable pools in pool cluster disks: 0, for a replica count of 1. Add or repair pools, and the claim binds. pool-a: not ONLINE yet
  CStorVolumeConfig/openebs/pv-1 waits for a pool to become usable
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorPoolInstance
  metadata: {namespace: openebs, name: pool-a}
  status: {phase: ONLINE}
check:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  status: {phase: Bound, poolInfo: [pool-a]}
expect: |
  patch CStorVolumeConfig/openebs/pv-1: choose the pools pool-a
  create CStorVolumeReplica/openebs/pv-1-pool-a: put a replica on pool-a
  patch CStorVolumeConfig/openebs/pv-1: bind on pool-a
