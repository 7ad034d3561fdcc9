function: volume-claim
reason: A budget over exactly the same pools is shared, whatever its name. One over more pools is not.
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
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  namespace: openebs
  name: disks4pools
  labels: {openebs.io/cstor-pool-cluster: disks, openebs.io/pool-a: "true", openebs.io/pool-b: "true", openebs.io/pool-c: "true", openebs.io/pool-d: "true"}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: cstor-pool}
    matchExpressions: [{key: openebs.io/cstor-pool-instance, operator: In, values: [pool-a, pool-b, pool-c, pool-d]}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  namespace: openebs
  name: disksx7k2p
  labels: {openebs.io/cstor-pool-cluster: disks, openebs.io/pool-c: "true", openebs.io/pool-a: "true", openebs.io/pool-b: "true"}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: cstor-pool}
    matchExpressions: [{key: openebs.io/cstor-pool-instance, operator: In, values: [pool-c, pool-a, pool-b]}]
---
deliver: add CStorVolumeConfig/openebs/pv-1
check:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1, labels: {openebs.io/pod-disruption-budget: disksx7k2p}}
  status: {phase: Bound, poolInfo: [pool-a, pool-b, pool-c]}
absent: [PodDisruptionBudget/openebs/cstor-pools-139cfd6c82a9a014]
expect: |
  create Service/openebs/pv-1: give the target an address
  create CStorVolume/openebs/pv-1: make a volume of 5Gi with replication factor 3
  create Deployment/openebs/pv-1-target: run the target
  patch CStorVolumeConfig/openebs/pv-1: choose the pools pool-a, pool-b, pool-c
  create CStorVolumeReplica/openebs/pv-1-pool-a: put a replica on pool-a
  create CStorVolumeReplica/openebs/pv-1-pool-b: put a replica on pool-b
  create CStorVolumeReplica/openebs/pv-1-pool-c: put a replica on pool-c
  patch CStorVolumeConfig/openebs/pv-1: use the budget disksx7k2p
  patch CStorVolumeConfig/openebs/pv-1: bind on pool-a, pool-b, pool-c
