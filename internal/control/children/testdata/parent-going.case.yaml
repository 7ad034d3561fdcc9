function: keeper
reason: A parent that is being deleted gets no new child, and its children elsewhere stay until it has gone.
include: [crds.yaml]
brief: true
---
{apiVersion: v1, kind: ConfigMap, metadata: {namespace: far, name: bystander}, data: {k: v}}
---
put: {apiVersion: example.com/v1, kind: Parent, metadata: {name: p, labels: {kept: "yes"}, finalizers: [example.com/hold]}, spec: {children: [{object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {k: v}}}, {object: {apiVersion: v1, kind: ConfigMap, metadata: {namespace: far, name: b}, data: {k: v}}}]}}
expect: |
  create ConfigMap/default/a: keep it
  create ConfigMap/far/b: keep it
---
delete: Parent/default/p
---
delete: ConfigMap/default/a
absent: ConfigMap/default/a
check: {apiVersion: v1, kind: ConfigMap, metadata: {namespace: far, name: b}, data: {k: v}}
expect: |
  swept 1
---
purge: Parent/default/p
absent: ConfigMap/far/b
expect: |
  delete ConfigMap/far/b: remove ConfigMap b, which is no longer wanted
  swept 0
