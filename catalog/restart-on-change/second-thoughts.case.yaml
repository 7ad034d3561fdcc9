function: restart-on-change.fn.yaml
brief: true
reason: Ignoring an object restarts nothing, and nor does a change to it then, or taking the label off and putting it back.
include: [objects.yaml]
---
deliver: ping
expect: |
  create Secret/shop/restart-on-change-a5b1135420: note the values that it looks for changes in
  swept 1, 1 changed
---
edit: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop, annotations: {clusterfn.dev/restart-ignores: "other, login"}}}
---
edit: {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: shop}, data: {token: bmV3}}
---
edit: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop, labels: {clusterfn.dev/restart-on-change: null}}}
expect: |
  delete Secret/shop/restart-on-change-a5b1135420: remove Secret restart-on-change-a5b1135420, which is no longer wanted
---
edit: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop, labels: {clusterfn.dev/restart-on-change: "true"}}}
check: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop}, spec: {template: {metadata: {annotations: null}}}}
expect: |
  create Secret/shop/restart-on-change-a5b1135420: note the values that it looks for changes in
