function: access.fn.yaml
reason: A child of a kind that the file has dropped is pruned. A copy of it is not, nor is one of another installation.
brief: true
settings:
  CLUSTERFN_FORMER: '[{"apiVersion":"v1","kind":"ConfigMap","resource":"configmaps","namespaced":true}]'
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: a, uid: 00000000-0000-4000-8000-000000000001, labels: {team: "true"}}}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  labels: {clusterfn.dev/function: access, clusterfn.dev/owner: "12f21d1df85832ffe00f"}
  annotations: {clusterfn.dev/installation: clusterfn/access, clusterfn.dev/child: default/settings}
  ownerReferences: [{apiVersion: v1, kind: ServiceAccount, name: a, uid: 00000000-0000-4000-8000-000000000001, controller: true}]
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: copy
  labels: {clusterfn.dev/function: access, clusterfn.dev/owner: "12f21d1df85832ffe00f"}
  annotations: {clusterfn.dev/installation: clusterfn/access, clusterfn.dev/child: default/settings}
  ownerReferences: [{apiVersion: v1, kind: ServiceAccount, name: a, uid: 00000000-0000-4000-8000-000000000001, controller: true}]
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: theirs
  labels: {clusterfn.dev/function: access, clusterfn.dev/owner: "12f21d1df85832ffe00f"}
  annotations: {clusterfn.dev/installation: production/access, clusterfn.dev/child: default/theirs}
  ownerReferences: [{apiVersion: v1, kind: ServiceAccount, name: a, uid: 00000000-0000-4000-8000-000000000001, controller: true}]
---
deliver: ping
absent: ConfigMap/default/settings
check:
- {apiVersion: v1, kind: ConfigMap, metadata: {name: copy}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: theirs}}
expect: |
  create Secret/default/a: write Secret/default/a
  delete ConfigMap/default/settings: remove ConfigMap settings, a child that the function no longer declares
  swept 1, 2 changed
