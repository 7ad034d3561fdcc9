# pv-1 as cvc-operator binds it, with one healthy replica. It goes with target.yaml.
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
  provision: {capacity: {storage: 5Gi}, replicaCount: 1}
  policy:
    provision: {replicaAffinity: false}
    replicaPoolInfo: [{poolName: pool-a}]
    target:
      queueDepth: "32"
      luWorkers: 6
      resources: &none {requests: {cpu: "0", memory: "0"}, limits: {cpu: "0", memory: "0"}}
      auxResources: *none
status: {phase: Bound, capacity: {storage: 5Gi}, poolInfo: [pool-a]}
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
  replicationFactor: 1
  desiredReplicationFactor: 1
  consistencyFactor: 1
  replicaDetails: {knownReplicas: {ID-A: guid-a}}
status:
  phase: Healthy
  capacity: 5Gi
  replicaDetails: {knownReplicas: {ID-A: guid-a}}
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
