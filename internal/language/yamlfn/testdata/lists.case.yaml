function: lists.fn.yaml
reason: A list that is written out is merged by its keys. One that is empty, or is one expression, replaces the whole.
brief: true
---
apiVersion: v1
kind: PodTemplate
metadata: {name: web, namespace: default, finalizers: [example.com/old]}
template:
  spec:
    containers:
    - {name: app, image: app}
    - name: side
      image: side:1
      env: [{name: OTHER, value: two}]
      ports: [{containerPort: 53, protocol: TCP}, {containerPort: 53, protocol: UDP}]
    - {name: old, image: old}
---
deliver: ping
check:
  apiVersion: v1
  kind: PodTemplate
  metadata: {name: web, namespace: default, finalizers: null}
  template:
    spec:
      containers:
      - {name: app, image: app}
      - {name: side, image: "side:2", env: [{name: ONLY}], ports: [{protocol: TCP, name: null}, {protocol: UDP, name: dns}]}
expect: |
  patch PodTemplate/default/web: set metadata.finalizers, set template.spec.containers
  swept 1, 1 changed
---
edit: {apiVersion: v1, kind: PodTemplate, metadata: {name: web, namespace: default, labels: {debug: "yes"}}}
check: {apiVersion: v1, kind: PodTemplate, metadata: {name: web, namespace: default}, template: {spec: {containers: [{name: app}, {name: side}, {name: debug}]}}}
expect: |
  patch PodTemplate/default/web: set metadata.finalizers, set template.spec.containers
