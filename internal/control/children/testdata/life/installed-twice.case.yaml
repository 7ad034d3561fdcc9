function: access.fn.yaml
reason: An installation neither repairs nor prunes another's children, until a person hands them over.
brief: true
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: a, uid: 00000000-0000-4000-8000-000000000001, labels: {team: "true"}}}
---
apiVersion: v1
kind: Secret
metadata:
  name: a
  labels: {clusterfn.dev/function: access, clusterfn.dev/owner: "12f21d1df85832ffe00f"}
  annotations: {clusterfn.dev/installation: production/access, clusterfn.dev/child: default/a}
  ownerReferences: [{apiVersion: v1, kind: ServiceAccount, name: a, uid: 00000000-0000-4000-8000-000000000001, controller: true}]
type: Opaque
data: {username: b2xk}
---
apiVersion: v1
kind: Secret
metadata:
  name: extra
  labels: {clusterfn.dev/function: access, clusterfn.dev/owner: "12f21d1df85832ffe00f"}
  annotations: {clusterfn.dev/installation: production/access, clusterfn.dev/child: default/extra}
  ownerReferences: [{apiVersion: v1, kind: ServiceAccount, name: a, uid: 00000000-0000-4000-8000-000000000001, controller: true}]
type: Opaque
data: {username: b2xk}
---
deliver: ping
check: {apiVersion: v1, kind: Secret, metadata: {name: a}, data: {username: b2xk}}
expect: |
  warning ServiceAccount/default/a ChildNotOurs: Secret/default/a belongs to the access that is installed in the namespace production, so it is left as it is. If this one takes its place, run clusterfn remove access -n production, and hand its children over: kubectl annotate secrets -A -l clusterfn.dev/function=access clusterfn.dev/installation-. If not, keep the two to different objects
  swept 1, 1 held
---
edit:
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: a, labels: {team: null}}}
check:
- {apiVersion: v1, kind: Secret, metadata: {name: a}}
- {apiVersion: v1, kind: Secret, metadata: {name: extra}}
---
edit:
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: a, labels: {team: "true"}}}
---
edit: {apiVersion: v1, kind: Secret, metadata: {name: a, annotations: {clusterfn.dev/installation: null}}}
check: {apiVersion: v1, kind: Secret, metadata: {name: a, ownerReferences: [{name: a}]}, data: {username: cm9ib3Q=}}
expect: |
  apply Secret/default/a: write Secret/default/a
