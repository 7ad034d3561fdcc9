function: keeper
reason: A shared child has its earliest parent's labels, and goes with the last parent that wants it.
include: [crds.yaml]
brief: true
---
put: {apiVersion: example.com/v1, kind: Parent, metadata: {name: p, labels: {kept: "yes"}}, spec: {children: [{lifetime: shared, object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, labels: {team: one}}, data: {k: v}}}]}}
expect: |
  create ConfigMap/default/a: keep it
---
put: {apiVersion: example.com/v1, kind: Parent, metadata: {name: q, labels: {kept: "yes"}}, spec: {children: [{lifetime: shared, object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, labels: {team: two}}, data: {k: v}}}]}}
check: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, labels: {team: one}, ownerReferences: [{name: p}, {name: q}]}, data: {k: v}}
expect: |
  apply ConfigMap/default/a: keep it
---
edit: {apiVersion: example.com/v1, kind: Parent, metadata: {name: p}, spec: {children: []}}
check: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, labels: {team: two}, ownerReferences: [{name: q}]}, data: {k: v}}
expect: |
  patch ConfigMap/default/a: leave ConfigMap a to its other owners
  apply ConfigMap/default/a: keep it
---
edit: {apiVersion: example.com/v1, kind: Parent, metadata: {name: q}, spec: {children: []}}
absent: ConfigMap/default/a
expect: |
  delete ConfigMap/default/a: remove ConfigMap a, which is no longer wanted
  swept 2
