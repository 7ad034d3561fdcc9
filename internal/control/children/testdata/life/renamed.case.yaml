function: access.fn.yaml
reason: A function that is renamed says how to hand its children over, and that works.
brief: true
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: a, uid: 00000000-0000-4000-8000-000000000001, labels: {team: "true"}}}
---
apiVersion: v1
kind: Secret
metadata:
  name: a
  labels: {clusterfn.dev/function: logins, clusterfn.dev/owner: "05722ae473d7b0408b43"}
  annotations: {clusterfn.dev/installation: clusterfn/logins, clusterfn.dev/child: default/a}
  ownerReferences: [{apiVersion: v1, kind: ServiceAccount, name: a, uid: 00000000-0000-4000-8000-000000000001, controller: true}]
type: Opaque
data: {username: b2xk}
---
deliver: ping
check: {apiVersion: v1, kind: Secret, metadata: {name: a}, data: {username: b2xk}}
expect: |
  warning ServiceAccount/default/a ChildNotOurs: Secret/default/a was made by the function logins, so it is left as it is. If that is an earlier name of this function, run clusterfn remove logins, and hand its children over: kubectl label secrets -A -l clusterfn.dev/function=logins --overwrite clusterfn.dev/function=access. If not, give one of the two children another name
  swept 1, 1 held
---
edit: {apiVersion: v1, kind: Secret, metadata: {name: a, labels: {clusterfn.dev/function: access}}}
check: {apiVersion: v1, kind: Secret, metadata: {name: a, ownerReferences: [{name: a}]}, data: {username: cm9ib3Q=}}
expect: |
  apply Secret/default/a: write Secret/default/a
