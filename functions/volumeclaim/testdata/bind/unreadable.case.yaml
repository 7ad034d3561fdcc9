function: volume-claim
reason: A value that the CRD accepts and Go cannot hold stops only its own claim, which is named and can be deleted.
include: [../objects/crds.yaml, ../objects/pools.yaml]
brief: true
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeConfig
metadata:
  namespace: openebs
  name: big-number
  uid: uid-claim-big-number
  labels: {openebs.io/cstor-pool-cluster: disks}
  finalizers: [cvc.openebs.io/finalizer]
spec:
  capacity: {storage: 5Gi}
  provision: {capacity: {storage: 5Gi}, replicaCount: 1}
  policy: {provision: {replicaAffinity: false, blockSize: 9999999999}}
status: {phase: Pending}
versionDetails: {}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeConfig
metadata:
  namespace: openebs
  name: bad-time
  uid: uid-claim-bad-time
  labels: {openebs.io/cstor-pool-cluster: disks}
  finalizers: [cvc.openebs.io/finalizer]
spec:
  capacity: {storage: 5Gi}
  provision: {capacity: {storage: 5Gi}, replicaCount: 1}
  policy: {}
status: {phase: Pending, condition: [{type: Resizing, reason: "", message: "", lastTransitionTime: "2026-01-01t00:00:00z"}]}
versionDetails: {}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeConfig
metadata:
  namespace: openebs
  name: bad-size
  uid: uid-claim-bad-size
  labels: {openebs.io/cstor-pool-cluster: disks}
  finalizers: [cvc.openebs.io/finalizer]
spec:
  capacity: {storage: "1e1.5"}
  provision: {capacity: {storage: 5Gi}, replicaCount: 1}
  policy: {}
status: {phase: Pending}
versionDetails: {}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeConfig
metadata:
  namespace: openebs
  name: huge-size
  uid: uid-claim-huge-size
  labels: {openebs.io/cstor-pool-cluster: disks}
  finalizers: [cvc.openebs.io/finalizer]
spec:
  capacity: {storage: "1e999999999"}
  provision: {capacity: {storage: 5Gi}, replicaCount: 1}
  policy: {}
status: {phase: Pending}
versionDetails: {}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeConfig
metadata:
  namespace: openebs
  name: bad-policy
  uid: uid-claim-bad-policy
  labels: {openebs.io/cstor-pool-cluster: disks}
  annotations: {openebs.io/volume-policy: tiny}
  finalizers: [cvc.openebs.io/finalizer]
spec:
  capacity: {storage: 5Gi}
  provision: {capacity: {storage: 5Gi}, replicaCount: 1}
  policy: {}
status: {phase: Pending}
versionDetails: {}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumePolicy
metadata: {namespace: openebs, name: tiny}
spec: {target: {resources: {limits: {cpu: "1e-999999999"}}}}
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
  provision: {capacity: {storage: 5Gi}, replicaCount: 1}
  policy: {}
status: {phase: Pending}
versionDetails: {}
---
deliver: ping
check:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1, annotations: {clusterfn.dev/cancel-scaling: null, clusterfn.dev/restore-pools: null}}
  spec: {policy: {replicaPoolInfo: [{poolName: pool-c}]}}
  status: {phase: Bound, poolInfo: [pool-c]}
expect: |
  warning CStorVolumeConfig/openebs/bad-policy Unreadable: CStorVolumePolicy tiny cannot be read: the quantity "1e-999999999" has more than 64 characters, or more than two digits of exponent. Correct that value; the claim is left alone until then, but can be deleted
  warning CStorVolumeConfig/openebs/bad-size Unreadable: CStorVolumeConfig bad-size cannot be read: the quantity "1e1.5": quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'. Correct that value; the claim is left alone until then, but can be deleted
  warning CStorVolumeConfig/openebs/bad-time Unreadable: CStorVolumeConfig bad-time cannot be read: parsing time "2026-01-01t00:00:00z" as "2006-01-02T15:04:05Z07:00": cannot parse "t00:00:00z" as "T". Correct that value; the claim is left alone until then, but can be deleted
  warning CStorVolumeConfig/openebs/big-number Unreadable: CStorVolumeConfig big-number cannot be read: json: cannot unmarshal number 9999999999 into Go struct field ProvisionPolicy.spec.policy.provision.blockSize of type int32. Correct that value; the claim is left alone until then, but can be deleted
  warning CStorVolumeConfig/openebs/huge-size Unreadable: CStorVolumeConfig huge-size cannot be read: the quantity "1e999999999" has more than 64 characters, or more than two digits of exponent. Correct that value; the claim is left alone until then, but can be deleted
  create Service/openebs/pv-1: give the target an address
  create CStorVolume/openebs/pv-1: make a volume of 5Gi with replication factor 1
  create Deployment/openebs/pv-1-target: run the target
  patch CStorVolumeConfig/openebs/pv-1: choose the pools pool-c
  create CStorVolumeReplica/openebs/pv-1-pool-c: put a replica on pool-c
  patch CStorVolumeConfig/openebs/pv-1: bind on pool-c
  swept 6, 1 changed, 5 held
---
delete: [CStorVolumeConfig/openebs/big-number, CStorVolumeConfig/openebs/bad-time, CStorVolumeConfig/openebs/bad-size, CStorVolumeConfig/openebs/huge-size]
absent: [CStorVolumeConfig/openebs/big-number, CStorVolumeConfig/openebs/bad-time, CStorVolumeConfig/openebs/bad-size, CStorVolumeConfig/openebs/huge-size]
expect: |
  patch CStorVolumeConfig/openebs/big-number: remove the finalizer
  patch CStorVolumeConfig/openebs/bad-time: remove the finalizer
  patch CStorVolumeConfig/openebs/bad-size: remove the finalizer
  patch CStorVolumeConfig/openebs/huge-size: remove the finalizer
