# https://github.com/kyverno/policies/issues/887
function: node-labels.fn.yaml
brief: true
reason: A pod restored with another node's labels gets this one's. They follow the node, and stay when it is deleted.
include: [objects.yaml]
---
{apiVersion: v1, kind: Pod, metadata: {name: web, namespace: shop, labels: {clusterfn.dev/node-labels: "true", topology.kubernetes.io/zone: old},
  annotations: {clusterfn.dev/copied-labels: topology.kubernetes.io/zone}},
  spec: {nodeName: one, containers: [{name: app, image: app}]}}
---
deliver: ping
check: {apiVersion: v1, kind: Pod, metadata: {name: web, namespace: shop, labels: {topology.kubernetes.io/zone: a}}}
expect: |
  patch Pod/shop/web: set metadata.annotations["clusterfn.dev/copied-labels"], set metadata.labels
  swept 1, 1 changed
---
edit: {apiVersion: v1, kind: Node, metadata: {name: one, labels: {topology.kubernetes.io/zone: b, topology.kubernetes.io/region: null}}}
check: {apiVersion: v1, kind: Pod, metadata: {name: web, namespace: shop, labels: {topology.kubernetes.io/zone: b, topology.kubernetes.io/region: null}}}
expect: |
  patch Pod/shop/web: set metadata.annotations["clusterfn.dev/copied-labels"], set metadata.labels
---
delete: Node/one
check: {apiVersion: v1, kind: Pod, metadata: {name: web, namespace: shop, labels: {topology.kubernetes.io/zone: b}}}
