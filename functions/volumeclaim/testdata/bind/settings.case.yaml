function: volume-claim
reason: The settings reach the children. A policy held in the claim counts, a restore is marked, and a long PVC name is no obstacle.
include: [../objects/crds.yaml]
brief: true
settings:
  CLUSTERFN_OPENEBS_NAMESPACE: storage
  CLUSTERFN_OPENEBS_VERSION: 3.5.0
  CLUSTERFN_TARGET_IMAGE: mirror.example/istgt:7
  CLUSTERFN_IMAGE_PULL_SECRETS: first, second
  CLUSTERFN_TARGET_SERVICE_ACCOUNT: cstor
  CLUSTERFN_BASE_DIR: /data/
---
apiVersion: cstor.openebs.io/v1
kind: CStorPoolInstance
metadata:
  namespace: storage
  name: pool-a
  uid: uid-pool-a
  labels: {openebs.io/cstor-pool-cluster: disks, kubernetes.io/hostname: node-a}
spec: {hostName: node-a, nodeSelector: {}, dataRaidGroups: []}
status: {phase: ONLINE, readOnly: false, provisionedReplicas: 0, healthyReplicas: 0}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeConfig
metadata:
  namespace: storage
  name: pv-1
  uid: uid-claim-pv-1
  labels: {openebs.io/cstor-pool-cluster: disks}
  annotations: {openebs.io/persistent-volume-claim: a-name-of-more-than-sixty-three-characters-which-no-label-can-hold, openebs.io/created-through: restore}
  finalizers: [cvc.openebs.io/finalizer]
spec:
  capacity: {storage: 5Gi}
  provision: {capacity: {storage: 5Gi}, replicaCount: 1}
  policy: {target: {luWorkers: 2}}
status: {phase: Pending}
versionDetails: {}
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
deliver: ping
check:
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: storage, name: pv-1}
  status: {phase: Bound}
  versionDetails: {status: {current: 3.5.0}}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeReplica
  metadata: {namespace: storage, name: pv-1-pool-a, annotations: {isRestoreVol: "true"}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {namespace: storage, name: pv-1-target, labels: {openebs.io/version: 3.5.0, openebs.io/persistent-volume-claim: null}}
  spec:
    template:
      spec:
        serviceAccountName: cstor
        imagePullSecrets: [{name: first}, {name: second}]
        containers:
        - {image: "mirror.example/istgt:7", env: [{value: "32"}, {value: "2"}]}
        - {image: "openebs/m-exporter:3.5.0"}
        - {image: "openebs/cstor-volume-manager:3.5.0"}
        volumes: [{}, {}, {hostPath: {path: /data/cstor-target/pv-1}}]
expect: |
  create Service/storage/pv-1: give the target an address
  create CStorVolume/storage/pv-1: make a volume of 5Gi with replication factor 1
  create Deployment/storage/pv-1-target: run the target
  patch CStorVolumeConfig/storage/pv-1: choose the pools pool-a
  create CStorVolumeReplica/storage/pv-1-pool-a: put a replica on pool-a
  patch CStorVolumeConfig/storage/pv-1: bind on pool-a
  swept 1, 1 changed
---
# A claim in another namespace is not ours.
deliver: add CStorVolumeConfig/openebs/pv-1
check:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  status: {phase: Pending}
absent: [Service/openebs/pv-1, CStorVolume/openebs/pv-1, Deployment/openebs/pv-1-target]
