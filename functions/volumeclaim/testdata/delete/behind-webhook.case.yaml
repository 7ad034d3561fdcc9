function: volume-claim
reason: The write that releases a claim also mends what OpenEBS's webhook would refuse it for.
include: [../objects/crds.yaml, ../objects/pools.yaml]
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeConfig
metadata:
  namespace: openebs
  name: listed
  uid: uid-claim-listed
  labels: {openebs.io/cstor-pool-cluster: disks}
  finalizers: [cvc.openebs.io/finalizer, example.com/other]
spec:
  capacity: {storage: 5Gi}
  provision: {capacity: {storage: 5Gi}, replicaCount: 1}
  policy: {replicaPoolInfo: [{poolName: pool-a}]}
status: {phase: Pending}
versionDetails: {}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeConfig
metadata:
  namespace: openebs
  name: repeated
  uid: uid-claim-repeated
  labels: {openebs.io/cstor-pool-cluster: disks}
  finalizers: [cvc.openebs.io/finalizer, example.com/other]
spec:
  capacity: {storage: 5Gi}
  provision: {capacity: {storage: 5Gi}, replicaCount: 2}
  policy: {replicaPoolInfo: [{poolName: pool-a}, {poolName: pool-a}]}
status: {phase: Pending}
versionDetails: {}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeConfig
metadata:
  namespace: openebs
  name: swapped
  uid: uid-claim-swapped
  labels: {openebs.io/cstor-pool-cluster: disks}
  finalizers: [cvc.openebs.io/finalizer, example.com/other]
spec:
  capacity: {storage: 5Gi}
  provision: {capacity: {storage: 5Gi}, replicaCount: 1}
  policy: {replicaPoolInfo: [{poolName: pool-b}]}
status: {phase: Bound, poolInfo: [pool-a]}
versionDetails: {}
---
delete: CStorVolumeConfig/openebs/listed
expect: |
  patch CStorVolumeConfig/openebs/listed: remove the finalizer
    metadata:
      finalizers:
      - example.com/other
    status:
      phase: Bound
---
delete: CStorVolumeConfig/openebs/repeated
expect: |
  patch CStorVolumeConfig/openebs/repeated: remove the finalizer
    metadata:
      finalizers:
      - example.com/other
    spec:
      policy:
        replicaPoolInfo:
        - poolName: pool-a
        - poolName: none-0
    status:
      phase: Bound
---
delete: CStorVolumeConfig/openebs/swapped
expect: |
  patch CStorVolumeConfig/openebs/swapped: remove the finalizer
    metadata:
      finalizers:
      - example.com/other
    spec:
      policy:
        replicaPoolInfo:
        - poolName: pool-a
