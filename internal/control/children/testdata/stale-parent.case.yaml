function: keeper
reason: A parent that changes while the host looks at its children is decided again, so a child that it wants again is not pruned.
include: [crds.yaml]
brief: true
---
put: {apiVersion: example.com/v1, kind: Parent, metadata: {name: p, labels: {kept: "yes"}}, spec: {children: [{object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {k: v}}}]}}
expect: |
  create ConfigMap/default/a: keep it
---
before: list Widget/*
lost: true
edit: {apiVersion: example.com/v1, kind: Parent, metadata: {name: p}, spec: {children: [{object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {k: v}}}]}}
---
edit: {apiVersion: example.com/v1, kind: Parent, metadata: {name: p}, spec: {children: []}}
check: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {k: v}}
