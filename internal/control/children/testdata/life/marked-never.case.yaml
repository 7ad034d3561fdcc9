function: access.fn.yaml
reason: A child that the function or a person marks as never to be pruned loses its owner reference, and so outlives its subject.
brief: true
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: a, labels: {team: "true"}}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: b, labels: {team: "true"}}}
---
deliver: ping
expect: |
  create Secret/default/a: write Secret/default/a
  create Secret/default/b: write Secret/default/b
  swept 2, 2 changed
---
edit: {apiVersion: v1, kind: ServiceAccount, metadata: {name: a, annotations: {prune: never}}}
check: {apiVersion: v1, kind: Secret, metadata: {name: a, ownerReferences: null}}
expect: |
  apply Secret/default/a: write Secret/default/a
---
edit: {apiVersion: v1, kind: Secret, metadata: {name: b, annotations: {clusterfn.dev/prune: never}}}
check: {apiVersion: v1, kind: Secret, metadata: {name: b, ownerReferences: null}}
expect: |
  apply Secret/default/b: write Secret/default/b
---
delete: [ServiceAccount/default/a, ServiceAccount/default/b]
---
deliver: ping
check:
- {apiVersion: v1, kind: Secret, metadata: {name: a}}
- {apiVersion: v1, kind: Secret, metadata: {name: b}}
expect: |
  swept 0
