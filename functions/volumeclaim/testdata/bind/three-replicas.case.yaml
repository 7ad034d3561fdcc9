function: volume-claim
reason: A Pending claim gets every child, as the CSI driver, target and pool pods read them, and is Bound in one write.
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
deliver: add CStorVolumeConfig/openebs/pv-1
check:
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata:
    namespace: openebs
    name: pv-1
    labels: {openebs.io/pod-disruption-budget: cstor-pools-139cfd6c82a9a014}
    annotations: {clusterfn.dev/pools: null}
    finalizers: [cvc.openebs.io/finalizer]
  spec:
    cstorVolumeRef: {apiVersion: cstor.openebs.io/v1, kind: CStorVolume, namespace: openebs, name: pv-1, uid: 4e44d02b-78a7-4f0d-a7c7-858d7235effa}
    policy:
      replicaPoolInfo: [{poolName: pool-a}, {poolName: pool-b}, {poolName: pool-c}]
      target: {queueDepth: "32", luWorkers: 6, tolerations: null, resources: {limits: {cpu: "0"}}, auxResources: {requests: {memory: "0"}}}
  status: {phase: Bound, capacity: {storage: 5Gi}, poolInfo: [pool-a, pool-b, pool-c]}
  versionDetails: {desired: 3.6.0, status: {current: 3.6.0, dependentsUpgraded: true}}
- apiVersion: v1
  kind: Service
  metadata:
    namespace: openebs
    name: pv-1
    labels:
      openebs.io/persistent-volume: pv-1
      openebs.io/version: 3.6.0
      openebs.io/storage-engine-type: cstor
      openebs.io/cas-type: cstor
      openebs.io/target-service: cstor-target-svc
    ownerReferences: [{apiVersion: cstor.openebs.io/v1, kind: CStorVolumeConfig, name: pv-1, uid: uid-claim-pv-1, controller: true, blockOwnerDeletion: true}]
  spec:
    clusterIP: 10.0.174.16
    selector: &selector {app: cstor-volume-manager, openebs.io/target: cstor-target, openebs.io/persistent-volume: pv-1}
    ports:
    - {name: cstor-iscsi, protocol: TCP, port: 3260, targetPort: 3260}
    - {name: cstor-grpc, protocol: TCP, port: 7777, targetPort: 7777}
    - {name: mgmt, protocol: TCP, port: 6060, targetPort: 6060}
    - {name: exporter, protocol: TCP, port: 9500, targetPort: 9500}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata:
    namespace: openebs
    name: pv-1
    labels:
      openebs.io/persistent-volume: pv-1
      openebs.io/version: 3.6.0
      openebs.io/persistent-volume-claim: data
      clusterfn.dev/changing: null
    ownerReferences: [{apiVersion: cstor.openebs.io/v1, kind: CStorVolumeConfig, name: pv-1, uid: uid-claim-pv-1, controller: true, blockOwnerDeletion: true}]
  spec:
    capacity: 5Gi
    targetIP: 10.0.174.16
    targetPort: "3260"
    targetPortal: 10.0.174.16:3260
    iqn: iqn.2016-09.com.openebs.cstor:pv-1
    replicationFactor: 3
    desiredReplicationFactor: 3
    consistencyFactor: 2
  status: null
  versionDetails: {desired: 3.6.0, status: {current: 3.6.0, dependentsUpgraded: true}}
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    namespace: openebs
    name: pv-1-target
    labels:
      openebs.io/persistent-volume: pv-1
      openebs.io/version: 3.6.0
      openebs.io/storage-engine-type: cstor
      openebs.io/cas-type: cstor
      openebs.io/persistent-volume-claim: data
      app: cstor-volume-manager
      openebs.io/target: cstor-target
    annotations: {openebs.io/volume-monitor: "true", openebs.io/volume-type: cstor}
    ownerReferences: [{apiVersion: cstor.openebs.io/v1, kind: CStorVolume, name: pv-1, uid: 4e44d02b-78a7-4f0d-a7c7-858d7235effa, controller: true, blockOwnerDeletion: true}]
  spec:
    replicas: 1
    strategy: {type: Recreate}
    selector: {matchLabels: *selector}
    template:
      metadata:
        labels: {app: cstor-volume-manager, monitoring: volume_exporter_prometheus, openebs.io/version: 3.6.0, openebs.io/persistent-volume-claim: data}
        annotations: {prometheus.io/path: /metrics, prometheus.io/port: "9500", prometheus.io/scrape: "true"}
      spec:
        serviceAccountName: openebs-cstor-operator
        tolerations:
        - {key: node.alpha.kubernetes.io/notReady, operator: Exists, effect: NoExecute, tolerationSeconds: 30}
        - {key: node.alpha.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 30}
        - {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 30}
        - {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 30}
        containers:
        - name: cstor-istgt
          image: openebs/cstor-istgt:3.6.0
          imagePullPolicy: IfNotPresent
          securityContext: {privileged: true}
          ports: [{containerPort: 3260}]
          env: [{name: QueueDepth, value: "32"}, {name: Luworkers, value: "6"}]
          resources: &none {requests: {cpu: "0", memory: "0"}, limits: {cpu: "0", memory: "0"}}
          volumeMounts: &mounts
          - {name: sockfile, mountPath: /var/run}
          - {name: conf, mountPath: /usr/local/etc/istgt}
          - {name: storagepath, mountPath: /var/openebs/cstor-target}
        - name: maya-volume-exporter
          image: openebs/m-exporter:3.6.0
          command: [maya-exporter]
          args: [-e=cstor]
          securityContext: null
          ports: [{containerPort: 9500}]
          resources: *none
          volumeMounts: *mounts
        - name: cstor-volume-mgmt
          image: openebs/cstor-volume-manager:3.6.0
          imagePullPolicy: IfNotPresent
          securityContext: {privileged: true}
          ports: [{containerPort: 80}]
          env:
          - {name: OPENEBS_IO_CSTOR_VOLUME_ID, value: 4e44d02b-78a7-4f0d-a7c7-858d7235effa}
          - {name: RESYNC_INTERVAL, value: "30"}
          - {name: NODE_NAME, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}
          - {name: POD_NAME, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
          - {name: OPENEBS_NAMESPACE, valueFrom: {fieldRef: {fieldPath: metadata.namespace}}}
          resources: *none
          volumeMounts: *mounts
        volumes:
        - {name: sockfile}
        - {name: conf}
        - {name: storagepath, hostPath: {path: /var/openebs/cstor-target/pv-1, type: DirectoryOrCreate}}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeReplica
  metadata:
    namespace: openebs
    name: pv-1-pool-a
    labels:
      openebs.io/persistent-volume: pv-1
      openebs.io/version: 3.6.0
      cstorpoolinstance.openebs.io/name: pool-a
      cstorpoolinstance.openebs.io/uid: uid-pool-a
      cstorvolume.openebs.io/name: pv-1
      openebs.io/cloned: null
    annotations: {cstorpoolinstance.openebs.io/hostname: node-a, isRestoreVol: null}
    finalizers: [cstorvolumereplica.openebs.io/finalizer]
    ownerReferences: [{apiVersion: cstor.openebs.io/v1, kind: CStorVolume, name: pv-1, uid: 4e44d02b-78a7-4f0d-a7c7-858d7235effa, controller: true, blockOwnerDeletion: true}]
  spec: {targetIP: 10.0.174.16, capacity: 5Gi, replicaid: null}
  status: null
  versionDetails: {desired: 3.6.0, status: {current: 3.6.0, dependentsUpgraded: true}}
- apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata:
    namespace: openebs
    name: cstor-pools-139cfd6c82a9a014
    labels: {openebs.io/cstor-pool-cluster: disks, openebs.io/pool-a: "true", openebs.io/pool-b: "true", openebs.io/pool-c: "true"}
    ownerReferences: null
  spec:
    maxUnavailable: 1
    selector:
      matchLabels: {app: cstor-pool}
      matchExpressions: [{key: openebs.io/cstor-pool-instance, operator: In, values: [pool-a, pool-b, pool-c]}]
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
---
# The same event again changes nothing.
deliver: add CStorVolumeConfig/openebs/pv-1
