function: copy-pull-secret.fn.yaml
reason: Copies follow the source and the label. A key that leaves the source, or that someone adds to a copy, leaves the copy.
include: [objects.yaml]
brief: true
---
deliver: ping
expect: |
  create Secret/team-a/regcred: write Secret/team-a/regcred
  swept 1, 1 changed
---
put: {apiVersion: v1, kind: Namespace, metadata: {name: team-b, labels: {example.com/pull-secret: "true"}}}
expect: |
  create Secret/team-b/regcred: write Secret/team-b/regcred
---
put: {apiVersion: v1, kind: Secret, metadata: {name: regcred, namespace: infra}, type: Opaque, data: {token: bmV3}}
check:
- {apiVersion: v1, kind: Secret, metadata: {name: regcred, namespace: team-a}, data: {token: bmV3, user: null}}
- {apiVersion: v1, kind: Secret, metadata: {name: regcred, namespace: team-b}, data: {token: bmV3, user: null}}
expect: |
  apply Secret/team-a/regcred: write Secret/team-a/regcred
  apply Secret/team-b/regcred: write Secret/team-b/regcred
  swept 2, 2 changed
  swept 2
---
edit: {apiVersion: v1, kind: Secret, metadata: {name: regcred, namespace: team-a}, data: {token: bWluZQ==, extra: bWluZQ==}}
check: {apiVersion: v1, kind: Secret, metadata: {name: regcred, namespace: team-a}, data: {token: bmV3, extra: null}}
expect: |
  apply Secret/team-a/regcred: write Secret/team-a/regcred
---
delete: Secret/team-a/regcred
check: {apiVersion: v1, kind: Secret, metadata: {name: regcred, namespace: team-a}, data: {token: bmV3}}
expect: |
  create Secret/team-a/regcred: write Secret/team-a/regcred
---
put: {apiVersion: v1, kind: Namespace, metadata: {name: team-b}}
absent: Secret/team-b/regcred
expect: |
  delete Secret/team-b/regcred: remove Secret regcred, which is no longer wanted
