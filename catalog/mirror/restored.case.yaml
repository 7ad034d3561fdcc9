function: mirror.fn.yaml
brief: true
reason: A source that comes back from a backup, with a new UID, takes its copies back, and none is deleted.
include: [objects.yaml]
---
deliver: ping
expect: |
  create Secret/shop/login: write Secret/shop/login
  create Secret/team-a/login: write Secret/team-a/login
  swept 1, 1 changed
---
delete: Secret/clusterfn/login
lost: true
---
put: {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: clusterfn, labels: {clusterfn.dev/mirror: "true"},
  annotations: {clusterfn.dev/mirror-to: "shop, team-*"}}, type: Opaque, data: {token: bmV3}}
check:
- {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: shop}, data: {user: null, token: bmV3}}
- {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: team-a}, data: {token: bmV3}}
expect: |
  apply Secret/shop/login: write Secret/shop/login
  apply Secret/team-a/login: write Secret/team-a/login
  swept 1
