function: cloudflow-app
reason: A Deployment from before the host kept children is taken over with no change, and can then be changed.
include: [../objects/running.yaml, ../objects/released.yaml]
brief: true
---
paused: true
---
deliver: ping
expect: |
  would apply Deployment/default/shop-cart: take over the fields of Deployment/default/shop-cart, and remove any that are not wanted
  swept 1, 1 to change
---
paused: false
---
deliver: ping
check:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: shop-cart, labels: {clusterfn.dev/function: cloudflow-app}}
  spec: {template: {spec: {dnsPolicy: ClusterFirst, containers: [{readinessProbe: {periodSeconds: 10}}]}}}
expect: |
  swept 1
---
edit: {apiVersion: apps/v1, kind: Deployment, metadata: {name: shop-cart}, spec: {template: {spec: {dnsPolicy: Default}}}}
expect: |
  apply Deployment/default/shop-cart: bring streamlet cart in line with the spec
