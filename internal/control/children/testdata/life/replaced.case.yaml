function: access.fn.yaml
reason: A Secret whose type changes is made again, and so is an immutable one whose data does.
brief: true
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: a, labels: {team: "true"}}}
---
deliver: ping
expect: |
  create Secret/default/a: write Secret/default/a
  swept 1, 1 changed
---
edit: {apiVersion: v1, kind: ServiceAccount, metadata: {name: a, annotations: {type: kubernetes.io/basic-auth}}}
check: {apiVersion: v1, kind: Secret, metadata: {name: a}, type: kubernetes.io/basic-auth}
expect: |
  delete Secret/default/a: replace Secret a, since its type cannot be changed
  create Secret/default/a: write Secret/default/a
---
edit: {apiVersion: v1, kind: ServiceAccount, metadata: {name: a, annotations: {sealed: "yes"}}}
expect: |
  apply Secret/default/a: write Secret/default/a
---
edit: {apiVersion: v1, kind: ServiceAccount, metadata: {name: a, annotations: {user: other}}}
check: {apiVersion: v1, kind: Secret, metadata: {name: a}, data: {username: b3RoZXI=}}
expect: |
  delete Secret/default/a: replace Secret a, since its content cannot be changed
  create Secret/default/a: write Secret/default/a
