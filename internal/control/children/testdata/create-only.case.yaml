function: keeper
reason: A create-only child is made again when it is missing, and never repaired or pruned.
include: [crds.yaml]
brief: true
---
put: {apiVersion: example.com/v1, kind: Parent, metadata: {name: p, labels: {kept: "yes"}}, spec: {children: [{object: {apiVersion: v1, kind: ServiceAccount, metadata: {name: s, labels: {k: v}}}}]}}
expect: |
  create ServiceAccount/default/s: keep it
---
edit: {apiVersion: v1, kind: ServiceAccount, metadata: {name: s, labels: {k: edited}}}
check: {apiVersion: v1, kind: ServiceAccount, metadata: {name: s, labels: {k: edited}}}
---
delete: ServiceAccount/default/s
check: {apiVersion: v1, kind: ServiceAccount, metadata: {name: s, labels: {k: v}}}
expect: |
  create ServiceAccount/default/s: keep it
---
edit: {apiVersion: example.com/v1, kind: Parent, metadata: {name: p}, spec: {children: []}}
check: {apiVersion: v1, kind: ServiceAccount, metadata: {name: s, labels: {k: v}}}
