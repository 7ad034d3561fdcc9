function: volume-claim
reason: A deleted target is made again for the same CStorVolume.
include: [../objects/crds.yaml, ../objects/pools.yaml, ../objects/target.yaml, ../objects/bound-one.yaml]
brief: true
---
delete: Deployment/openebs/pv-1-target
check:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {namespace: openebs, name: pv-1-target, ownerReferences: [{uid: uid-volume}]}
  spec: {template: {spec: {containers: [{}, {}, {env: [{name: OPENEBS_IO_CSTOR_VOLUME_ID, value: uid-volume}, {}, {}, {}, {}]}]}}}
expect: |
  create Deployment/openebs/pv-1-target: run the target
