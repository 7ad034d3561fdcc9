function: volume-claim
reason: A policy must list one pool for each replica, and only those of the claim's pool cluster count.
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
spec:
  capacity: {storage: 5Gi}
  provision: {capacity: {storage: 5Gi}, replicaCount: 2}
  policy: {provision: {replicaAffinity: false}, replica: {}, target: {}}
status: {phase: Pending}
versionDetails: {}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumePolicy
metadata: {namespace: openebs, name: fast}
spec:
  replicaPoolInfo: [{poolName: pool-a}]
---
deliver: add CStorVolumeConfig/openebs/pv-1
check:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  status: {phase: Pending}
absent: [Service/openebs/pv-1, CStorVolume/openebs/pv-1, Deployment/openebs/pv-1-target]
expect: |
  warning CStorVolumeConfig/openebs/pv-1 InvalidPolicy: The policy's replicaPoolInfo is [pool-a], but the replica count is 2. List one pool for each replica, or none
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumePolicy
  metadata: {namespace: openebs, name: fast}
  spec:
    replicaPoolInfo: [{poolName: pool-a}, {poolName: pool-z}]
check:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  status: {phase: Pending}
absent: [CStorVolumeReplica/openebs/pv-1-pool-a]
expect: |
  create Service/openebs/pv-1: give the target an address
  create CStorVolume/openebs/pv-1: make a volume of 5Gi with replication factor 2
  create Deployment/openebs/pv-1-target: run the target
  warning CStorVolumeConfig/openebs/pv-1 TooFewPools: Usable pools in pool cluster disks: 1, for a replica count of 2. Add or repair pools, and the claim binds. pool-z: not in pool cluster disks; pool-b, pool-c: not in the policy; pool-a: usable
