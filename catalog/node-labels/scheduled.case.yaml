# https://github.com/kyverno/policies/issues/1207
function: node-labels.fn.yaml
brief: true
reason: A pod with no node yet causes no error. One on a node gets the chosen labels and no others, if it has the label.
include: [objects.yaml]
---
{apiVersion: v1, kind: Pod, metadata: {name: pending, namespace: shop, labels: {clusterfn.dev/node-labels: "true"}}, spec: {containers: [{name: app, image: app}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: other, namespace: shop}, spec: {nodeName: one, containers: [{name: app, image: app}]}}
---
deliver: ping
check: {apiVersion: v1, kind: Pod, metadata: {name: other, namespace: shop, labels: null}}
expect: |
  swept 1
---
put: {apiVersion: v1, kind: Pod, metadata: {name: web, namespace: shop, labels: {clusterfn.dev/node-labels: "true"}},
  spec: {nodeName: one, containers: [{name: app, image: app}]}}
check: {apiVersion: v1, kind: Pod, metadata: {name: web, namespace: shop,
  labels: {topology.kubernetes.io/zone: a, topology.kubernetes.io/region: north, cost-centre: null}}}
expect: |
  patch Pod/shop/web: set metadata.annotations["clusterfn.dev/copied-labels"], set metadata.labels
