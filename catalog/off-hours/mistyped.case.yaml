function: off-hours.fn.yaml
brief: true
reason: Hours that cannot be read scale nothing down. Corrected, they count in their own zone. A restored sleeper wakes.
clock: "2026-01-01T12:00:00Z"
include: [objects.yaml]
---
edit: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop, annotations: {clusterfn.dev/working-hours: Mon-Fri 09:00-17:00 Asia/Tokio}}}
check: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop}, spec: {replicas: 3}}
expect: |
  warning Deployment/shop/web ExpressionFailed: let.runs: ${!asked || within(hours)} fails: "Asia/Tokio" is no time zone; write one such as Europe/Berlin or UTC. Nothing is changed. Correct the object, or the function
---
edit: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop, annotations: {clusterfn.dev/working-hours: Mon-Fri 09:00-17:00 Asia/Tokyo}}}
check: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop}, spec: {replicas: 0}}
expect: |
  patch Deployment/shop/web: set metadata.labels["clusterfn.dev/replicas-before"], set spec.replicas
  Deployment/shop/web waits for 2026-01-02T00:00:00Z
---
put: {apiVersion: apps/v1, kind: Deployment, metadata: {name: restored, namespace: shop, labels: {clusterfn.dev/off-hours: "true", clusterfn.dev/replicas-before: "2"}},
  spec: {replicas: 0, selector: {matchLabels: {app: restored}}, template: {metadata: {labels: {app: restored}}, spec: {containers: [{name: app, image: app}]}}}}
check: {apiVersion: apps/v1, kind: Deployment, metadata: {name: restored, namespace: shop}, spec: {replicas: 2}}
expect: |
  patch Deployment/shop/restored: remove metadata.labels["clusterfn.dev/replicas-before"], set spec.replicas
  Deployment/shop/restored waits for 2026-01-01T20:00:00Z
