# https://github.com/emberstack/kubernetes-reflector/issues/560
# https://github.com/mittwald/kubernetes-replicator/issues/241
function: mirror.fn.yaml
brief: true
reason: Copies follow their source and the list of targets. A deleted or edited one is put right.
include: [objects.yaml]
---
deliver: ping
check: {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: team-a}, data: {token: b2xk}}
absent: Secret/my-team-a/login
expect: |
  create Secret/shop/login: write Secret/shop/login
  create Secret/team-a/login: write Secret/team-a/login
  swept 1, 1 changed
---
delete: Secret/shop/login
check: {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: shop}, data: {token: b2xk}}
expect: |
  create Secret/shop/login: write Secret/shop/login
  swept 1, 1 changed
---
edit: {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: shop}, data: {extra: bWluZQ==}}
check: {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: shop}, data: {extra: null}}
expect: |
  apply Secret/shop/login: write Secret/shop/login
---
edit: {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: clusterfn, annotations: {clusterfn.dev/mirror-to: shop}}, data: {user: null, token: bmV3}}
check: {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: shop}, data: {user: null, token: bmV3}}
absent: Secret/team-a/login
expect: |
  delete Secret/team-a/login: remove Secret login, which is no longer wanted
  apply Secret/shop/login: write Secret/shop/login
  swept 1
  swept 1
---
edit: {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: clusterfn, labels: {clusterfn.dev/mirror: null}}}
absent: Secret/shop/login
expect: |
  delete Secret/shop/login: remove Secret login, which is no longer wanted
  swept 0
  swept 0
