function: volume-claim
reason: OpenEBS's webhook admits no write but the binding to a Pending claim that lists pools, so the choice goes on the volume.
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
  finalizers: [cvc.openebs.io/finalizer]
spec:
  capacity: {storage: 5Gi}
  provision: {capacity: {storage: 5Gi}, replicaCount: 3}
  policy: {replicaPoolInfo: [{poolName: pool-a}, {poolName: pool-b}, {poolName: pool-c}]}
status: {phase: Pending}
versionDetails: {}
---
deliver: add CStorVolumeConfig/openebs/pv-1
check:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1, annotations: {clusterfn.dev/cancel-scaling: null, clusterfn.dev/restore-pools: null}}
  spec: {policy: {replicaPoolInfo: [{poolName: pool-a}, {poolName: pool-b}, {poolName: pool-c}]}}
  status: {phase: Bound, poolInfo: [pool-a, pool-b, pool-c]}
expect: |
  create Service/openebs/pv-1: give the target an address
  create CStorVolume/openebs/pv-1: make a volume of 5Gi with replication factor 3
  create Deployment/openebs/pv-1-target: run the target
  patch CStorVolume/openebs/pv-1: choose the pools pool-a, pool-b, pool-c
  create CStorVolumeReplica/openebs/pv-1-pool-a: put a replica on pool-a
  create CStorVolumeReplica/openebs/pv-1-pool-b: put a replica on pool-b
  create CStorVolumeReplica/openebs/pv-1-pool-c: put a replica on pool-c
  patch CStorVolumeConfig/openebs/pv-1: bind on pool-a, pool-b, pool-c
  patch CStorVolumeConfig/openebs/pv-1: use the budget cstor-pools-139cfd6c82a9a014
  create PodDisruptionBudget/openebs/cstor-pools-139cfd6c82a9a014: let only one of pool-a, pool-b, pool-c be evicted at a time
