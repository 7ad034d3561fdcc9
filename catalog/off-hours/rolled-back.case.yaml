function: off-hours.fn.yaml
brief: true
reason: kubectl rollout undo replaces a Deployment's annotations. One that is rolled back while asleep still wakes.
include: [objects.yaml]
---
deliver: ping
expect: |
  patch Deployment/shop/web: set metadata.labels["clusterfn.dev/replicas-before"], set spec.replicas
  Deployment/shop/web waits for 2026-01-01T07:00:00Z
  swept 1, 1 changed, 1 waiting
---
edit: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop, annotations: null},
  spec: {template: {spec: {containers: [{name: app, image: "app:old"}]}}}}
---
advance: 7h
check: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop}, spec: {replicas: 3}}
expect: |
  patch Deployment/shop/web: remove metadata.labels["clusterfn.dev/replicas-before"], set spec.replicas
  Deployment/shop/web waits for 2026-01-01T20:00:00Z
