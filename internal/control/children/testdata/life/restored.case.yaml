function: access.fn.yaml
reason: A child that comes back from a backup with no owner reference is taken back, or pruned if it is not wanted. That of another subject is not.
brief: true
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: a, labels: {team: "true"}}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: b, labels: {team: "true"}}}
---
apiVersion: v1
kind: Secret
metadata:
  name: a
  labels: {clusterfn.dev/function: access, clusterfn.dev/owner: "12f21d1df85832ffe00f"}
  annotations: {clusterfn.dev/installation: clusterfn/access, clusterfn.dev/child: default/a}
type: Opaque
data: {username: b2xk}
---
apiVersion: v1
kind: Secret
metadata:
  name: surplus
  labels: {clusterfn.dev/function: access, clusterfn.dev/owner: "12f21d1df85832ffe00f"}
  annotations: {clusterfn.dev/installation: clusterfn/access, clusterfn.dev/child: default/surplus}
type: Opaque
data: {username: b2xk}
---
apiVersion: v1
kind: Secret
metadata:
  name: b
  labels: {clusterfn.dev/function: access, clusterfn.dev/owner: "2491eb42ee32191d70fd"}
  annotations: {clusterfn.dev/installation: clusterfn/access, clusterfn.dev/child: default/b}
type: Opaque
data: {username: b2xk}
---
deliver: add Secret/default/a
absent: Secret/default/surplus
check: {apiVersion: v1, kind: Secret, metadata: {name: a, ownerReferences: [{name: a}]}, data: {username: cm9ib3Q=}}
expect: |
  delete Secret/default/surplus: remove Secret surplus, which is no longer wanted
  apply Secret/default/a: write Secret/default/a
---
deliver: ping
check: {apiVersion: v1, kind: Secret, metadata: {name: b}, data: {username: b2xk}}
expect: |
  warning ServiceAccount/default/b ChildNotOurs: Secret b exists and was not made for this ServiceAccount, so it is left as it is. Delete it, and the wanted one is made
  swept 2, 1 held
