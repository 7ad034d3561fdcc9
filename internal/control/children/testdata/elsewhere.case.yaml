function: keeper
reason: A child in another namespace is repaired and pruned by its annotation, also once its parent has gone unnoticed.
include: [crds.yaml]
brief: true
---
{apiVersion: v1, kind: ConfigMap, metadata: {namespace: far, name: bystander}, data: {k: v}}
---
put: {apiVersion: example.com/v1, kind: Parent, metadata: {name: p, labels: {kept: "yes"}}, spec: {children: [{object: {apiVersion: v1, kind: ConfigMap, metadata: {namespace: far, name: a}, data: {k: v}}}, {object: {apiVersion: v1, kind: ConfigMap, metadata: {namespace: far, name: b}, data: {k: v}}}]}}
check: {apiVersion: v1, kind: ConfigMap, metadata: {namespace: far, name: a, ownerReferences: null}, data: {k: v}}
expect: |
  create ConfigMap/far/a: keep it
  create ConfigMap/far/b: keep it
---
edit: {apiVersion: v1, kind: ConfigMap, metadata: {namespace: far, name: a}, data: {k: edited}}
check: {apiVersion: v1, kind: ConfigMap, metadata: {namespace: far, name: a}, data: {k: v}}
expect: |
  apply ConfigMap/far/a: keep it
---
edit: {apiVersion: example.com/v1, kind: Parent, metadata: {name: p}, spec: {children: [{object: {apiVersion: v1, kind: ConfigMap, metadata: {namespace: far, name: a}, data: {k: v}}}]}}
absent: ConfigMap/far/b
expect: |
  delete ConfigMap/far/b: remove ConfigMap b, which is no longer wanted
  swept 1
---
delete: Parent/default/p
lost: true
---
deliver: ping
absent: ConfigMap/far/a
check: {apiVersion: v1, kind: ConfigMap, metadata: {namespace: far, name: bystander}, data: {k: v}}
expect: |
  delete ConfigMap/far/a: remove ConfigMap a, which is no longer wanted
  swept 0, 1 changed
  swept 0
