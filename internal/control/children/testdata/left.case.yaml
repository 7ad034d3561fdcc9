function: keeper
reason: A child that is left as it is gets no create, repair or prune.
include: [crds.yaml]
brief: true
---
put: {apiVersion: example.com/v1, kind: Parent, metadata: {name: p, labels: {kept: "yes"}}, spec: {children: [{object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {k: v}}}]}}
expect: |
  create ConfigMap/default/a: keep it
---
edit: {apiVersion: example.com/v1, kind: Parent, metadata: {name: p}, spec: {children: [{leave: true, object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}}, {leave: true, object: {apiVersion: v1, kind: ConfigMap, metadata: {name: b}}}]}}
absent: ConfigMap/default/b
---
edit: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {k: edited}}
check: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {k: edited}}
---
edit: {apiVersion: example.com/v1, kind: Parent, metadata: {name: p}, spec: {children: [{object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {k: v}}}]}}
check: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {k: v}}
expect: |
  apply ConfigMap/default/a: keep it
