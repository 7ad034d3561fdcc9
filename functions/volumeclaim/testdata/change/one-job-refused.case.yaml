function: volume-claim
reason: A change that the API server refuses keeps no other job of the claim back.
include: [../objects/crds.yaml, ../objects/pools.yaml, ../objects/target.yaml, ../objects/bound-one.yaml]
brief: true
---
refuse: {request: create Service/*, code: 422, message: the address is taken}
---
delete: [Service/openebs/pv-1, Deployment/openebs/pv-1-target]
check:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {namespace: openebs, name: pv-1-target}
absent: [Service/openebs/pv-1]
expect: |
  refused: create Service/openebs/pv-1
  create Deployment/openebs/pv-1-target: run the target
  warning CStorVolumeConfig/openebs/pv-1 Invalid: cannot create Service/openebs/pv-1: the address is taken. Correct the object; the next event or sweep looks again
  refused: create Service/openebs/pv-1
