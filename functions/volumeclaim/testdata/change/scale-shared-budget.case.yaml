function: volume-claim
reason: A claim that moves to more pools leaves a shared budget to its other user.
include: [../objects/crds.yaml, ../objects/pools.yaml, ../objects/target.yaml, ../objects/bound-three.yaml]
brief: true
---
apiVersion: cstor.openebs.io/v1
kind: CStorPoolInstance
metadata:
  namespace: openebs
  name: pool-d
  uid: uid-pool-d
  labels: {openebs.io/cstor-pool-cluster: disks, kubernetes.io/hostname: node-d}
spec: {hostName: node-d, nodeSelector: {}, dataRaidGroups: []}
status: {phase: ONLINE, readOnly: false, provisionedReplicas: 0, healthyReplicas: 0}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeConfig
metadata:
  namespace: openebs
  name: pv-2
  uid: uid-claim-pv-2
  labels: {openebs.io/cstor-pool-cluster: disks, cstor.openebs.io/template-hash: "1234567890", openebs.io/pod-disruption-budget: disksx7k2p}
  annotations: {openebs.io/persistent-volume-claim: data}
  finalizers: [cvc.openebs.io/finalizer]
spec:
  capacity: {storage: 5Gi}
  provision: {capacity: {storage: 5Gi}, replicaCount: 3}
  policy:
    provision: {replicaAffinity: false}
    replicaPoolInfo: [{poolName: pool-a}, {poolName: pool-b}, {poolName: pool-c}]
    target:
      queueDepth: "32"
      luWorkers: 6
      resources: &none {requests: {cpu: "0", memory: "0"}, limits: {cpu: "0", memory: "0"}}
      auxResources: *none
status: {phase: Bound, capacity: {storage: 5Gi}, poolInfo: [pool-a, pool-b, pool-c]}
versionDetails: {desired: 3.5.0, status: {current: 3.5.0, dependentsUpgraded: true}}
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  spec: {policy: {replicaPoolInfo: [{poolName: pool-a}, {poolName: pool-b}, {poolName: pool-c}, {poolName: pool-d}]}}
check:
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1, labels: {openebs.io/pod-disruption-budget: cstor-pools-e963acba0caf4561}}
  status: {phase: Bound, poolInfo: [pool-a, pool-b, pool-c, pool-d]}
- apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {namespace: openebs, name: disksx7k2p}
- apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {namespace: openebs, name: cstor-pools-e963acba0caf4561}
expect: |
  patch CStorVolume/openebs/pv-1: ask the target to admit pool-d
  create CStorVolumeReplica/openebs/pv-1-pool-d: put a replica on pool-d to be rebuilt
  patch CStorVolumeConfig/openebs/pv-1: report replicas on pool-a, pool-b, pool-c, pool-d
  patch CStorVolume/openebs/pv-1: note that scaling is over
  patch PodDisruptionBudget/openebs/disksx7k2p: mark the budget to be deleted once unused
  patch CStorVolumeConfig/openebs/pv-1: use the budget cstor-pools-e963acba0caf4561
  create PodDisruptionBudget/openebs/cstor-pools-e963acba0caf4561: let only one of pool-a, pool-b, pool-c, pool-d be evicted at a time
