# https://github.com/mittwald/kubernetes-replicator/issues/312
function: mirror.fn.yaml
brief: true
reason: A tenant cannot push a Secret, ask for one, go on getting one that is withdrawn, or keep others' copies from going.
include: [objects.yaml]
---
{apiVersion: v1, kind: Secret, metadata: {name: login, namespace: team-b}, type: Opaque, data: {token: bWluZQ==}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: team-b}}
---
deliver: ping
expect: |
  create Secret/shop/login: write Secret/shop/login
  create Secret/team-a/login: write Secret/team-a/login
  warning Secret/clusterfn/login ChildNotOurs: Secret team-b/login exists and was not made for this Secret, so it is left as it is. Delete it, and the wanted one is made
  swept 1, 1 changed, 1 held
---
put: {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: my-team-a, labels: {clusterfn.dev/mirror: "true", clusterfn.dev/function: mirror},
  annotations: {clusterfn.dev/mirror-to: "*", clusterfn.dev/mirror-adopt: "true"}}, type: Opaque, data: {token: bWluZQ==}}
check:
- {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: my-team-a}, data: {user: null, token: bWluZQ==}}
- {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: clusterfn}, data: {token: b2xk}}
expect: |
  swept 1, 1 held
---
edit: {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: team-a, annotations: {clusterfn.dev/prune: never}}}
---
edit: {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: clusterfn, annotations: {clusterfn.dev/mirror-to: team-b}}, data: {token: bmV3}}
check:
- {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: team-a}, data: {token: b2xk}}
- {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: team-b}, data: {token: bWluZQ==}}
absent: Secret/shop/login
expect: |
  delete Secret/shop/login: remove Secret login, which is no longer wanted
  swept 1, 1 held
  swept 1, 1 held
