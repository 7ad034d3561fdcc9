function: volume-claim
reason: A missing policy holds the claim with no children. Once it exists it shapes them, and later edits of it reach nothing.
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
  provision: {capacity: {storage: 5Gi}, replicaCount: 1}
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
absent: [Service/openebs/pv-1, CStorVolume/openebs/pv-1, Deployment/openebs/pv-1-target]
expect: |
  warning CStorVolumeConfig/openebs/pv-1 PolicyMissing: There is no CStorVolumePolicy "fast" in openebs. Create it, and the claim binds
---
put:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumePolicy
  metadata: {namespace: openebs, name: fast}
  spec:
    replicaPoolInfo: [{poolName: pool-a}]
    replica: {zvolWorkers: "4", compression: lz4}
    target:
      queueDepth: "64"
      resources: {limits: {memory: 1Gi}}
      auxResources: {limits: {cpu: 100m}}
      tolerations: [{key: storage, operator: Exists}]
      nodeSelector: {disk: fast}
      priorityClassName: storage
      affinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: db}}}]}
check:
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  spec: {policy: {replica: {compression: lz4}, target: {queueDepth: "64", luWorkers: 6}}}
  status: {phase: Bound, poolInfo: [pool-a]}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeReplica
  metadata: {namespace: openebs, name: pv-1-pool-a}
  spec: {zvolWorkers: "4", compression: null}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {namespace: openebs, name: pv-1-target}
  spec:
    template:
      spec:
        tolerations: [{key: storage}]
        nodeSelector: {disk: fast}
        priorityClassName: storage
        affinity:
          podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: db}}}]}
        containers:
        - {env: [{value: "64"}, {value: "6"}], resources: {limits: {memory: 1Gi}}}
        - {resources: {limits: {cpu: 100m}}}
        - {resources: {limits: {cpu: 100m}}}
expect: |
  create Service/openebs/pv-1: give the target an address
  create CStorVolume/openebs/pv-1: make a volume of 5Gi with replication factor 1
  create Deployment/openebs/pv-1-target: run the target
  patch CStorVolumeConfig/openebs/pv-1: choose the pools pool-a
  create CStorVolumeReplica/openebs/pv-1-pool-a: put a replica on pool-a
  patch CStorVolumeConfig/openebs/pv-1: bind on pool-a
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumePolicy
  metadata: {namespace: openebs, name: fast}
  spec:
    target: {queueDepth: "8"}
check:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  spec: {policy: {target: {queueDepth: "64"}}}
