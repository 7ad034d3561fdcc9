function: volume-claim
reason: A Service whose owner has the claim's kind and name in another API group is not the claim's.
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
  finalizers: [cvc.openebs.io/finalizer]
spec:
  capacity: {storage: 5Gi}
  provision: {capacity: {storage: 5Gi}, replicaCount: 1}
  policy: {}
status: {phase: Pending}
versionDetails: {}
---
apiVersion: v1
kind: Service
metadata:
  namespace: openebs
  name: pv-1
  labels: {openebs.io/persistent-volume: pv-1}
  ownerReferences: [{apiVersion: example.com/v1, kind: CStorVolumeConfig, name: pv-1, uid: uid-stranger, controller: true}]
spec: {clusterIP: 10.0.7.7, ports: [{name: cstor-iscsi, port: 3260}]}
---
deliver: add CStorVolumeConfig/openebs/pv-1
absent: [CStorVolume/openebs/pv-1]
expect: |
  warning CStorVolumeConfig/openebs/pv-1 NameTaken: Service pv-1 belongs to something else, or is being deleted. The claim binds once it has gone
