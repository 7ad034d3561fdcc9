function: copy-pull-secret.fn.yaml
reason: The sweep makes up for a rotation and an unlabelling that no event told of.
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
put:
- {apiVersion: v1, kind: Secret, metadata: {name: regcred, namespace: infra}, type: Opaque, data: {token: bmV3}}
- {apiVersion: v1, kind: Namespace, metadata: {name: team-a}}
lost: true
---
deliver: ping
absent: Secret/team-a/regcred
check: {apiVersion: v1, kind: Secret, metadata: {name: regcred, namespace: team-b}, data: {token: bmV3}}
expect: |
  apply Secret/team-b/regcred: write Secret/team-b/regcred
  delete Secret/team-a/regcred: remove Secret regcred, which is no longer wanted
  swept 1, 2 changed
