# https://github.com/hjacobs/kube-downscaler/issues/43
# https://github.com/hjacobs/kube-downscaler/issues/44
function: off-hours.fn.yaml
brief: true
reason: Scaling up at night does not lose the usual number. Removing the label wakes the workload at once.
include: [objects.yaml]
---
deliver: ping
expect: |
  patch Deployment/shop/web: set metadata.labels["clusterfn.dev/replicas-before"], set spec.replicas
  Deployment/shop/web waits for 2026-01-01T07:00:00Z
  swept 1, 1 changed, 1 waiting
---
edit: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop}, spec: {replicas: 1}}
check: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop}, spec: {replicas: 0}}
expect: |
  patch Deployment/shop/web: set spec.replicas
---
edit: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop, labels: {clusterfn.dev/off-hours: null}}}
check: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop, labels: {clusterfn.dev/replicas-before: null}}, spec: {replicas: 3}}
expect: |
  patch Deployment/shop/web: remove metadata.labels["clusterfn.dev/replicas-before"], set spec.replicas
