function: access.fn.yaml
reason: A function that is confined to a canary leaves its children elsewhere, even those of a former kind.
brief: true
settings:
  CLUSTERFN_WATCH_NAMESPACES: canary
  CLUSTERFN_FORMER: '[{"apiVersion":"v1","kind":"ConfigMap","resource":"configmaps","namespaced":true}]'
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: a, uid: 00000000-0000-4000-8000-000000000001, labels: {team: "true"}}}
---
apiVersion: v1
kind: Secret
metadata:
  name: a
  labels: {clusterfn.dev/function: access, clusterfn.dev/owner: "12f21d1df85832ffe00f"}
  annotations: {clusterfn.dev/installation: clusterfn/access, clusterfn.dev/child: default/a}
  ownerReferences: [{apiVersion: v1, kind: ServiceAccount, name: a, uid: 00000000-0000-4000-8000-000000000001, controller: true}]
type: Opaque
data: {username: b2xk}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  labels: {clusterfn.dev/function: access, clusterfn.dev/owner: "12f21d1df85832ffe00f"}
  annotations: {clusterfn.dev/installation: clusterfn/access, clusterfn.dev/child: default/settings}
  ownerReferences: [{apiVersion: v1, kind: ServiceAccount, name: a, uid: 00000000-0000-4000-8000-000000000001, controller: true}]
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: c, namespace: canary, labels: {team: "true"}}}
---
deliver: ping
check:
- {apiVersion: v1, kind: Secret, metadata: {name: a}, data: {username: b2xk}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}
expect: |
  create Secret/canary/c: write Secret/canary/c
  swept 1, 1 changed
---
edit:
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: a, labels: {team: null}}}
check:
- {apiVersion: v1, kind: Secret, metadata: {name: a}}
