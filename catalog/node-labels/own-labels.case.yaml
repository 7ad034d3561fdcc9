function: node-labels.fn.yaml
brief: true
reason: A label that the pod came with stays. Naming another label of the node in the annotation does not fetch it.
include: [objects.yaml]
---
{apiVersion: v1, kind: Pod, metadata: {name: web, namespace: shop, labels: {clusterfn.dev/node-labels: "true", topology.kubernetes.io/zone: mine},
  annotations: {clusterfn.dev/copied-labels: cost-centre}},
  spec: {nodeName: one, containers: [{name: app, image: app}]}}
---
deliver: ping
check: {apiVersion: v1, kind: Pod, metadata: {name: web, namespace: shop,
  labels: {topology.kubernetes.io/zone: mine, topology.kubernetes.io/region: north, cost-centre: null}}}
expect: |
  patch Pod/shop/web: set metadata.annotations["clusterfn.dev/copied-labels"], set metadata.labels
  swept 1, 1 changed
---
edit: {apiVersion: v1, kind: Pod, metadata: {name: web, namespace: shop, labels: {clusterfn.dev/node-labels: null}}}
check: {apiVersion: v1, kind: Pod, metadata: {name: web, namespace: shop, labels: {topology.kubernetes.io/region: north}}}
