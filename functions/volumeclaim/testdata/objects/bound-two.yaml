# pv-1 as cvc-operator binds it, with two healthy replicas. It goes with target.yaml.
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeConfig
metadata:
  namespace: openebs
  name: pv-1
  uid: uid-claim-pv-1
  labels: {openebs.io/cstor-pool-cluster: disks, cstor.openebs.io/template-hash: "1234567890"}
  annotations: {openebs.io/persistent-volume-claim: data}
  finalizers: [cvc.openebs.io/finalizer]
spec:
  capacity: {storage: 5Gi}
  provision: {capacity: {storage: 5Gi}, replicaCount: 2}
  policy:
    provision: {replicaAffinity: false}
    replicaPoolInfo: [{poolName: pool-a}, {poolName: pool-b}]
    target:
      queueDepth: "32"
      luWorkers: 6
      resources: &none {requests: {cpu: "0", memory: "0"}, limits: {cpu: "0", memory: "0"}}
      auxResources: *none
status: {phase: Bound, capacity: {storage: 5Gi}, poolInfo: [pool-a, pool-b]}
versionDetails: {desired: 3.6.0, status: {current: 3.6.0, dependentsUpgraded: true}}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolume
metadata:
  namespace: openebs
  name: pv-1
  uid: uid-volume
  labels: {openebs.io/persistent-volume: pv-1}
  ownerReferences: [{apiVersion: cstor.openebs.io/v1, kind: CStorVolumeConfig, name: pv-1, uid: uid-claim-pv-1, controller: true}]
spec:
  capacity: 5Gi
  targetIP: 10.0.7.7
  replicationFactor: 2
  desiredReplicationFactor: 2
  consistencyFactor: 2
  replicaDetails: {knownReplicas: {ID-A: guid-a, ID-B: guid-b}}
status:
  phase: Healthy
  capacity: 5Gi
  replicaDetails: {knownReplicas: {ID-A: guid-a, ID-B: guid-b}}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeReplica
metadata:
  namespace: openebs
  name: pv-1-pool-a
  labels: {openebs.io/persistent-volume: pv-1, cstorpoolinstance.openebs.io/name: pool-a}
  finalizers: [cstorvolumereplica.openebs.io/finalizer]
  ownerReferences: [{apiVersion: cstor.openebs.io/v1, kind: CStorVolume, name: pv-1, uid: uid-volume, controller: true}]
spec: {targetIP: 10.0.7.7, capacity: 5Gi, replicaid: ID-A}
status: {phase: Healthy}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeReplica
metadata:
  namespace: openebs
  name: pv-1-pool-b
  labels: {openebs.io/persistent-volume: pv-1, cstorpoolinstance.openebs.io/name: pool-b}
  finalizers: [cstorvolumereplica.openebs.io/finalizer]
  ownerReferences: [{apiVersion: cstor.openebs.io/v1, kind: CStorVolume, name: pv-1, uid: uid-volume, controller: true}]
spec: {targetIP: 10.0.7.7, capacity: 5Gi, replicaid: ID-B}
status: {phase: Healthy}
