function: volume-claim
reason: A budget stays while it has a user, and goes when the last two are deleted together.
include: [../objects/crds.yaml, ../objects/pools.yaml, ../objects/target.yaml, ../objects/bound-three.yaml]
brief: true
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
versionDetails: {desired: 3.6.0, status: {current: 3.6.0, dependentsUpgraded: true}}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeConfig
metadata:
  namespace: openebs
  name: pv-3
  uid: uid-claim-pv-3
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
versionDetails: {desired: 3.6.0, status: {current: 3.6.0, dependentsUpgraded: true}}
---
delete: CStorVolumeConfig/openebs/pv-3
check:
  apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {namespace: openebs, name: disksx7k2p}
absent: [CStorVolumeConfig/openebs/pv-3]
expect: |
  patch CStorVolumeConfig/openebs/pv-3: remove the finalizer
---
delete: [CStorVolumeConfig/openebs/pv-1, CStorVolumeConfig/openebs/pv-2]
absent: [CStorVolumeConfig/openebs/pv-1, CStorVolumeConfig/openebs/pv-2, PodDisruptionBudget/openebs/disksx7k2p]
expect: |
  delete PodDisruptionBudget/openebs/disksx7k2p: no claim needs the budget any more
  patch CStorVolumeConfig/openebs/pv-1: remove the finalizer
  patch CStorVolumeConfig/openebs/pv-2: remove the finalizer
