function: access.fn.yaml
reason: A copy of a child under another name is left, with its owner reference or without.
brief: true
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: a, uid: 00000000-0000-4000-8000-000000000001, labels: {team: "true"}}}
---
apiVersion: v1
kind: Secret
metadata:
  name: a-backup
  labels: {clusterfn.dev/function: access, clusterfn.dev/owner: "12f21d1df85832ffe00f"}
  annotations: {clusterfn.dev/installation: clusterfn/access, clusterfn.dev/child: default/a}
  ownerReferences: [{apiVersion: v1, kind: ServiceAccount, name: a, uid: 00000000-0000-4000-8000-000000000001, controller: true}]
type: Opaque
data: {username: b2xk}
---
apiVersion: v1
kind: Secret
metadata:
  name: a-bare
  labels: {clusterfn.dev/function: access, clusterfn.dev/owner: "12f21d1df85832ffe00f"}
  annotations: {clusterfn.dev/installation: clusterfn/access, clusterfn.dev/child: default/a}
type: Opaque
data: {username: b2xk}
---
deliver: ping
expect: |
  create Secret/default/a: write Secret/default/a
  swept 1, 1 changed
---
edit:
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: a, labels: {team: null}}}
absent: Secret/default/a
check:
- {apiVersion: v1, kind: Secret, metadata: {name: a-backup}}
- {apiVersion: v1, kind: Secret, metadata: {name: a-bare}}
expect: |
  delete Secret/default/a: remove Secret a, which is no longer wanted
