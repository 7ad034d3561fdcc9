function: off-hours.fn.yaml
brief: true
reason: An install by day changes nothing. A workload sleeps through the weekend. One that was at zero, or has no label, stays so.
clock: "2026-01-02T19:00:00Z"
include: [objects.yaml]
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: stopped, namespace: shop, labels: {clusterfn.dev/off-hours: "true"}},
  spec: {replicas: 0, selector: {matchLabels: {app: stopped}}, template: {metadata: {labels: {app: stopped}}, spec: {containers: [{name: app, image: app}]}}}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: live, namespace: shop},
  spec: {replicas: 2, selector: {matchLabels: {app: live}}, template: {metadata: {labels: {app: live}}, spec: {containers: [{name: app, image: app}]}}}}
---
deliver: ping
check: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop}, spec: {replicas: 3}}
expect: |
  Deployment/shop/stopped waits for 2026-01-02T20:00:00Z
  Deployment/shop/web waits for 2026-01-02T20:00:00Z
  swept 3, 2 waiting
---
advance: 1h
check:
- {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop}, spec: {replicas: 0}}
- {apiVersion: apps/v1, kind: Deployment, metadata: {name: live, namespace: shop}, spec: {replicas: 2}}
expect: |
  Deployment/shop/stopped waits for 2026-01-05T07:00:00Z
  patch Deployment/shop/web: set metadata.labels["clusterfn.dev/replicas-before"], set spec.replicas
  Deployment/shop/web waits for 2026-01-05T07:00:00Z
---
advance: 58h59m
check: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop}, spec: {replicas: 0}}
---
advance: 1m
check:
- {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop}, spec: {replicas: 3}}
- {apiVersion: apps/v1, kind: Deployment, metadata: {name: stopped, namespace: shop}, spec: {replicas: 0}}
expect: |
  Deployment/shop/stopped waits for 2026-01-05T20:00:00Z
  patch Deployment/shop/web: remove metadata.labels["clusterfn.dev/replicas-before"], set spec.replicas
  Deployment/shop/web waits for 2026-01-05T20:00:00Z
