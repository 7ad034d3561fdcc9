# https://github.com/stakater/Reloader/issues/334
# https://github.com/stakater/Reloader/issues/378
function: restart-on-change.fn.yaml
brief: true
reason: A Secret that is deleted and restored restarts nothing. One that comes back with a new value restarts once.
include: [objects.yaml]
---
deliver: ping
expect: |
  create Secret/shop/restart-on-change-a5b1135420: note the values that it looks for changes in
  swept 1, 1 changed
---
delete: Secret/shop/login
---
put: {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: shop}, type: Opaque, data: {token: b2xk}}
---
delete: Secret/shop/login
check: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop}, spec: {template: {metadata: {annotations: null}}}}
---
put: {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: shop}, type: Opaque, data: {token: bmV3}}
check: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop},
  spec: {template: {metadata: {annotations: {clusterfn.dev/config-changed-at: "2026-01-01T00:00:00Z"}}}}}
expect: |
  apply Secret/shop/restart-on-change-a5b1135420: note a change of config
  patch Deployment/shop/web: set spec.template.metadata.annotations["clusterfn.dev/config-changed-at"]
