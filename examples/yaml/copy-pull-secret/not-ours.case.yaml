function: copy-pull-secret.fn.yaml
reason: A team's own Secret of that name is neither overwritten nor pruned. Once they delete it, the copy is made.
include: [objects.yaml]
brief: true
---
{apiVersion: v1, kind: Secret, metadata: {name: regcred, namespace: team-b}, type: Opaque, data: {token: bWluZQ==}}
---
deliver: ping
expect: |
  create Secret/team-a/regcred: write Secret/team-a/regcred
  swept 1, 1 changed
---
put: {apiVersion: v1, kind: Namespace, metadata: {name: team-b, labels: {example.com/pull-secret: "true"}}}
check: {apiVersion: v1, kind: Secret, metadata: {name: regcred, namespace: team-b}, data: {token: bWluZQ==}}
expect: |
  warning Namespace/team-b ChildNotOurs: Secret team-b/regcred exists and was not made for this Namespace, so it is left as it is. Delete it, and the wanted one is made
---
put: {apiVersion: v1, kind: Namespace, metadata: {name: team-b}}
check: {apiVersion: v1, kind: Secret, metadata: {name: regcred, namespace: team-b}, data: {token: bWluZQ==}}
---
put: {apiVersion: v1, kind: Namespace, metadata: {name: team-b, labels: {example.com/pull-secret: "true"}}}
---
delete: Secret/team-b/regcred
check: {apiVersion: v1, kind: Secret, metadata: {name: regcred, namespace: team-b}, data: {token: b2xk}}
expect: |
  create Secret/team-b/regcred: write Secret/team-b/regcred
