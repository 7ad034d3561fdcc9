function: keeper
reason: A decision that warns or fails prunes nothing.
include: [crds.yaml]
brief: true
---
put: {apiVersion: example.com/v1, kind: Parent, metadata: {name: p, labels: {kept: "yes"}}, spec: {children: [{object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {k: v}}}]}}
expect: |
  create ConfigMap/default/a: keep it
---
edit: {apiVersion: example.com/v1, kind: Parent, metadata: {name: p}, spec: {warn: something is missing, children: []}}
check: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {k: v}}
expect: |
  warning Parent/default/p Held: something is missing
---
edit: {apiVersion: example.com/v1, kind: Parent, metadata: {name: p}, spec: {warn: null, fail: something broke, children: []}}
check: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {k: v}}
expect: |
  warning Parent/default/p Failed: something broke. The next event or sweep looks again
---
edit: {apiVersion: example.com/v1, kind: Parent, metadata: {name: p}, spec: {fail: null, children: []}}
absent: ConfigMap/default/a
expect: |
  delete ConfigMap/default/a: remove ConfigMap a, which is no longer wanted
  swept 1
