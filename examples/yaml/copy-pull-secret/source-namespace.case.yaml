function: copy-pull-secret.fn.yaml
reason: Labelling the source's own namespace, and unlabelling it, does nothing to the source.
include: [objects.yaml]
brief: true
---
deliver: ping
expect: |
  create Secret/team-a/regcred: write Secret/team-a/regcred
  swept 1, 1 changed
---
put: {apiVersion: v1, kind: Namespace, metadata: {name: infra, labels: {example.com/pull-secret: "true"}}}
---
put: {apiVersion: v1, kind: Namespace, metadata: {name: infra}}
check: {apiVersion: v1, kind: Secret, metadata: {name: regcred, namespace: infra}, data: {token: b2xk}}
