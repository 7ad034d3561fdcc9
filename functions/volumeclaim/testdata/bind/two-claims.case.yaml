function: volume-claim
reason: Two claims on the same pools end up with one budget, however their passes cross.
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
  provision: {capacity: {storage: 5Gi}, replicaCount: 3}
  policy: {provision: {replicaAffinity: false}, replica: {}, target: {}}
status: {phase: Pending}
versionDetails: {}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeConfig
metadata:
  namespace: openebs
  name: pv-2
  uid: uid-claim-pv-2
  labels: {openebs.io/cstor-pool-cluster: disks}
  annotations: {openebs.io/persistent-volume-claim: data}
  finalizers: [cvc.openebs.io/finalizer]
spec:
  capacity: {storage: 5Gi}
  provision: {capacity: {storage: 5Gi}, replicaCount: 3}
  policy: {provision: {replicaAffinity: false}, replica: {}, target: {}}
status: {phase: Pending}
versionDetails: {}
---
deliver: ping
check:
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1, labels: {openebs.io/pod-disruption-budget: cstor-pools-139cfd6c82a9a014}}
  status: {phase: Bound, poolInfo: [pool-a, pool-b, pool-c]}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-2, labels: {openebs.io/pod-disruption-budget: cstor-pools-139cfd6c82a9a014}}
  status: {phase: Bound, poolInfo: [pool-a, pool-b, pool-c]}
expect: |
  create Service/openebs/pv-1: give the target an address
  create CStorVolume/openebs/pv-1: make a volume of 5Gi with replication factor 3
  create Deployment/openebs/pv-1-target: run the target
  patch CStorVolumeConfig/openebs/pv-1: choose the pools pool-a, pool-b, pool-c
  create CStorVolumeReplica/openebs/pv-1-pool-a: put a replica on pool-a
  create CStorVolumeReplica/openebs/pv-1-pool-b: put a replica on pool-b
  create CStorVolumeReplica/openebs/pv-1-pool-c: put a replica on pool-c
  patch CStorVolumeConfig/openebs/pv-1: use the budget cstor-pools-139cfd6c82a9a014
  create PodDisruptionBudget/openebs/cstor-pools-139cfd6c82a9a014: let only one of pool-a, pool-b, pool-c be evicted at a time
  patch CStorVolumeConfig/openebs/pv-1: bind on pool-a, pool-b, pool-c
  create Service/openebs/pv-2: give the target an address
  create CStorVolume/openebs/pv-2: make a volume of 5Gi with replication factor 3
  create Deployment/openebs/pv-2-target: run the target
  patch CStorVolumeConfig/openebs/pv-2: choose the pools pool-a, pool-b, pool-c
  create CStorVolumeReplica/openebs/pv-2-pool-a: put a replica on pool-a
  create CStorVolumeReplica/openebs/pv-2-pool-b: put a replica on pool-b
  create CStorVolumeReplica/openebs/pv-2-pool-c: put a replica on pool-c
  patch CStorVolumeConfig/openebs/pv-2: use the budget cstor-pools-139cfd6c82a9a014
  patch CStorVolumeConfig/openebs/pv-2: bind on pool-a, pool-b, pool-c
  swept 3, 2 changed
