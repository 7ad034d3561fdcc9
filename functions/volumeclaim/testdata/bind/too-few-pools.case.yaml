function: volume-claim
reason: Only an ONLINE, writable pool that is not being deleted is chosen. The claim says why, and binds by itself.
include: [../objects/crds.yaml]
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
status: {phase: FAULTED, readOnly: false, provisionedReplicas: 0, healthyReplicas: 0}
---
apiVersion: cstor.openebs.io/v1
kind: CStorPoolInstance
metadata:
  namespace: openebs
  name: pool-c
  uid: uid-pool-c
  labels: {openebs.io/cstor-pool-cluster: disks, kubernetes.io/hostname: node-c}
spec: {hostName: node-c, nodeSelector: {}, dataRaidGroups: []}
status: {phase: ONLINE, readOnly: true, provisionedReplicas: 0, healthyReplicas: 0}
---
apiVersion: cstor.openebs.io/v1
kind: CStorPoolInstance
metadata:
  namespace: openebs
  name: pool-d
  uid: uid-pool-d
  labels: {openebs.io/cstor-pool-cluster: disks, kubernetes.io/hostname: node-d}
  finalizers: [example.com/hold]
  deletionTimestamp: "2026-01-01T00:00:00Z"
spec: {hostName: node-d, nodeSelector: {}, dataRaidGroups: []}
status: {phase: ONLINE, readOnly: false, provisionedReplicas: 0, healthyReplicas: 0}
---
apiVersion: cstor.openebs.io/v1
kind: CStorPoolInstance
metadata:
  namespace: openebs
  name: pool-e
  uid: uid-pool-e
  labels: {openebs.io/cstor-pool-cluster: disks, kubernetes.io/hostname: node-e}
spec: {hostName: node-e, nodeSelector: {}, dataRaidGroups: []}
status: {phase: "", readOnly: false, provisionedReplicas: 0, healthyReplicas: 0}
---
apiVersion: cstor.openebs.io/v1
kind: CStorPoolInstance
metadata:
  namespace: openebs
  name: pool-f
  uid: uid-pool-f
  labels: {openebs.io/cstor-pool-cluster: other, kubernetes.io/hostname: node-f}
spec: {hostName: node-f, nodeSelector: {}, dataRaidGroups: []}
status: {phase: ONLINE, readOnly: false, provisionedReplicas: 0, healthyReplicas: 0}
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
  provision: {capacity: {storage: 5Gi}, replicaCount: 2}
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
absent: [CStorVolumeReplica/openebs/pv-1-pool-a]
expect: |
  create Service/openebs/pv-1: give the target an address
  create CStorVolume/openebs/pv-1: make a volume of 5Gi with replication factor 2
  create Deployment/openebs/pv-1-target: run the target
  warning CStorVolumeConfig/openebs/pv-1 TooFewPools: Usable pools in pool cluster disks: 1, for a replica count of 2. Add or repair pools, and the claim binds. pool-b: FAULTED; pool-d: being deleted; pool-e: not ONLINE yet; pool-c: read-only; pool-a: usable
  CStorVolumeConfig/openebs/pv-1 waits for a pool to become usable
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorPoolInstance
  metadata: {namespace: openebs, name: pool-c}
  status: {readOnly: false}
check:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  status: {phase: Bound, poolInfo: [pool-a, pool-c]}
expect: |
  patch CStorVolumeConfig/openebs/pv-1: choose the pools pool-a, pool-c
  create CStorVolumeReplica/openebs/pv-1-pool-a: put a replica on pool-a
  create CStorVolumeReplica/openebs/pv-1-pool-c: put a replica on pool-c
  patch CStorVolumeConfig/openebs/pv-1: bind on pool-a, pool-c
