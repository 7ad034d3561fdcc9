# https://github.com/stakater/Reloader/issues/166
function: restart-on-change.fn.yaml
brief: true
reason: An install restarts nothing. Nor does a key that no pod reads, or a Secret of that name elsewhere. A key that is read does.
include: [objects.yaml]
---
deliver: ping
expect: |
  create Secret/shop/restart-on-change-a5b1135420: note the values that it looks for changes in
  swept 1, 1 changed
---
edit: {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: shop, labels: {team: shop}}, data: {unused: bmV3}}
---
put: {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: tenant}, type: Opaque, data: {token: bmV3}}
check: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop}, spec: {template: {metadata: {annotations: null}}}}
---
edit: {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: shop}, data: {token: bmV3}}
check: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop},
  spec: {template: {metadata: {annotations: {clusterfn.dev/config-changed-at: "2026-01-01T00:00:00Z"}}}}}
expect: |
  apply Secret/shop/restart-on-change-a5b1135420: note a change of config
  patch Deployment/shop/web: set spec.template.metadata.annotations["clusterfn.dev/config-changed-at"]
