function: volume-claim
reason: An edit of the claim's policy reaches the target, which keeps its images. Taking the edit out restores the defaults.
include: [../objects/crds.yaml, ../objects/pools.yaml, ../objects/target.yaml, ../objects/bound-one.yaml]
brief: true
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  spec: {policy: {target: {luWorkers: 12, nodeSelector: {disk: fast}, resources: {limits: {memory: 1Gi}}}}}
check:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {namespace: openebs, name: pv-1-target}
  spec:
    template:
      spec:
        nodeSelector: {disk: fast}
        containers:
        - {image: "mirror.example/cstor-istgt:3.6.0", env: [{value: "32"}, {value: "12"}], resources: {limits: {memory: 1Gi}}}
        - {resources: {limits: {memory: "0"}}}
        - {resources: {limits: {memory: "0"}}}
expect: |
  patch Deployment/openebs/pv-1-target: restart the target with the policy's luWorkers, nodeSelector, resources
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  spec: {policy: {target: null}}
check:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {namespace: openebs, name: pv-1-target}
  spec: {template: {spec: {nodeSelector: null, containers: [{env: [{value: "32"}, {value: "6"}], resources: {limits: {memory: "0"}}}, {}, {}]}}}
expect: |
  patch Deployment/openebs/pv-1-target: restart the target with the policy's luWorkers, nodeSelector, resources
