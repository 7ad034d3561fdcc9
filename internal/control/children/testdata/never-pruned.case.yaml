function: keeper
reason: A child that is never pruned is repaired while it is wanted, and outlives its parent.
include: [crds.yaml]
brief: true
---
put: {apiVersion: example.com/v1, kind: Parent, metadata: {name: p, labels: {kept: "yes"}}, spec: {children: [{lifetime: never-pruned, object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {k: v}}}]}}
expect: |
  create ConfigMap/default/a: keep it
---
edit: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {k: edited}}
check: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, ownerReferences: null}, data: {k: v}}
expect: |
  apply ConfigMap/default/a: keep it
---
edit: {apiVersion: example.com/v1, kind: Parent, metadata: {name: p}, spec: {children: []}}
check: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {k: v}}
---
delete: Parent/default/p
check: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {k: v}}
