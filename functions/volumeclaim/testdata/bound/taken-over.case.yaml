function: volume-claim
reason: A volume that cvc-operator bound, under its own hash and images, gets no write, so its target does not restart.
include: [../objects/crds.yaml, ../objects/pools.yaml, ../objects/target.yaml, ../objects/bound-three.yaml]
brief: true
---
deliver: update CStorVolumeConfig/openebs/pv-1
---
deliver: ping
check:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1, labels: {cstor.openebs.io/template-hash: "1234567890"}}
expect: |
  swept 1
---
# cvc-operator passes on zero values for what was edited out of a policy.
edit:
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  spec: {policy: {target: null}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {namespace: openebs, name: pv-1-target}
  spec:
    template:
      spec:
        containers:
        - {name: cstor-istgt, image: istgt, env: [{name: QueueDepth}, {name: Luworkers, value: "0"}]}
        - {name: maya-volume-exporter, image: exporter}
        - {name: cstor-volume-mgmt, image: manager}
        - {name: sidecar, image: sidecar, resources: {limits: {cpu: "1"}}}
