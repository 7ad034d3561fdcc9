function: access.fn.yaml
reason: A child stays if the one that should take its place is refused.
brief: true
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: a, labels: {team: "true"}}}
---
deliver: ping
expect: |
  create Secret/default/a: write Secret/default/a
  swept 1, 1 changed
---
refuse: {request: create Secret/default/a, code: 422, message: it lacks a key}
---
edit: {apiVersion: v1, kind: ServiceAccount, metadata: {name: a, annotations: {type: kubernetes.io/tls}}}
check: {apiVersion: v1, kind: Secret, metadata: {name: a}, type: Opaque}
expect: |
  refused: delete Secret/default/a
  warning ServiceAccount/default/a Invalid: cannot delete Secret/default/a: the object that would take its place is refused: it is refused with 422 Unprocessable Entity; the cause is concealed, since it may quote a Secret. Correct the object; the next event or sweep looks again
