function: copy-pull-secret.fn.yaml
reason: While the source is gone, as when a tool deletes it and creates it again, no copy is pruned and none is made.
include: [objects.yaml]
brief: true
---
deliver: ping
expect: |
  create Secret/team-a/regcred: write Secret/team-a/regcred
  swept 1, 1 changed
---
delete: Secret/infra/regcred
check: {apiVersion: v1, kind: Secret, metadata: {name: regcred, namespace: team-a}, data: {token: b2xk}}
expect: |
  Namespace/team-a waits for Secret/infra/regcred to exist
  swept 1, 1 waiting
  swept 1, 1 waiting
---
put: {apiVersion: v1, kind: Namespace, metadata: {name: team-b, labels: {example.com/pull-secret: "true"}}}
absent: Secret/team-b/regcred
expect: |
  Namespace/team-b waits for Secret/infra/regcred to exist
---
put: {apiVersion: v1, kind: Secret, metadata: {name: regcred, namespace: infra}, type: Opaque, data: {token: bmV3}}
check:
- {apiVersion: v1, kind: Secret, metadata: {name: regcred, namespace: team-a}, data: {token: bmV3}}
- {apiVersion: v1, kind: Secret, metadata: {name: regcred, namespace: team-b}, data: {token: bmV3}}
expect: |
  apply Secret/team-a/regcred: write Secret/team-a/regcred
  create Secret/team-b/regcred: write Secret/team-b/regcred
  swept 2, 2 changed
  swept 2
