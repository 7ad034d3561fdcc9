function: volume-claim
reason: A Service with another address is reported, and a deleted one is made again with the volume's.
include: [../objects/crds.yaml, ../objects/pools.yaml, ../objects/target.yaml, ../objects/bound-one.yaml]
brief: true
---
apiVersion: v1
kind: Service
metadata:
  namespace: openebs
  name: pv-1
  labels: {openebs.io/persistent-volume: pv-1, openebs.io/target-service: cstor-target-svc}
  ownerReferences: [{apiVersion: cstor.openebs.io/v1, kind: CStorVolumeConfig, name: pv-1, uid: uid-claim-pv-1, controller: true}]
spec: {clusterIP: 10.0.8.8, ports: [{name: cstor-iscsi, port: 3260}]}
---
deliver: ping
expect: |
  warning CStorVolumeConfig/openebs/pv-1 AddressChanged: The Service has the address 10.0.8.8, but replicas and nodes dial 10.0.7.7. Delete the Service, and it is made again with that address
  swept 1, 1 held
---
delete: Service/openebs/pv-1
check:
  apiVersion: v1
  kind: Service
  metadata: {namespace: openebs, name: pv-1}
  spec: {clusterIP: 10.0.7.7}
expect: |
  create Service/openebs/pv-1: give the target its address 10.0.7.7 again
