# https://github.com/hjacobs/kube-janitor/issues/19
function: expire.fn.yaml
brief: true
reason: A label on an old Secret, whose time is then already up, gives notice first. Taking it off in time keeps the Secret.
---
{apiVersion: v1, kind: Secret, metadata: {name: login, namespace: shop}, type: Opaque, data: {token: b2xk}}
---
advance: 720h
---
edit: {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: shop, labels: {clusterfn.dev/expire: 7d}}}
check: {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: shop}}
expect: |
  patch Secret/shop/login: give notice of its deletion
  warning Secret/shop/login DeletionNotice: expire deletes this Secret at 2026-01-31T01:00:00Z. To keep it, undo what made it due, or run kubectl annotate secrets/login -n shop clusterfn.dev/prune=never
  Secret/shop/login waits for its notice to end
---
edit: {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: shop, labels: {clusterfn.dev/expire: null}}}
expect: |
  patch Secret/shop/login: withdraw the notice of its deletion
---
advance: 2h
---
deliver: ping
check: {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: shop, annotations: {clusterfn.dev/delete-after: null}}}
expect: |
  swept 0
