function: keeper
reason: A mistake in the function's own set of children is named, and nothing is written.
include: [crds.yaml]
brief: true
---
{apiVersion: v1, kind: ConfigMap, metadata: {namespace: far, name: bystander}, data: {k: v}}
---
put:
- {apiVersion: example.com/v1, kind: Parent, metadata: {name: twice, labels: {kept: "yes"}}, spec: {children: [{object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {k: v}}}, {object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {k: v}}}]}}
- {apiVersion: example.com/v1, kind: Parent, metadata: {name: undeclared, labels: {kept: "yes"}}, spec: {children: [{object: {apiVersion: v1, kind: Secret, metadata: {name: a}}}]}}
- {apiVersion: example.com/v1, kind: Parent, metadata: {name: outside, labels: {kept: "yes"}}, spec: {children: [{object: {apiVersion: example.com/v1, kind: Widget, metadata: {name: w, namespace: far}, spec: {}}}]}}
- {apiVersion: example.com/v1, kind: Parent, metadata: {name: shared-far, labels: {kept: "yes"}}, spec: {children: [{lifetime: shared, object: {apiVersion: v1, kind: ConfigMap, metadata: {namespace: far, name: a}, data: {k: v}}}]}}
expect: |
  warning Parent/default/twice Failed: the child ConfigMap/default/a is wanted twice, which is a bug in the function. The next event or sweep looks again
  warning Parent/default/undeclared Failed: the child Secret/default/a is of a kind that the chore's Children do not declare, which is a bug in the function. The next event or sweep looks again
  warning Parent/default/outside Failed: the child Widget/far/w is outside its subject's namespace, and its kind does not set Elsewhere, which is a bug in the function. The next event or sweep looks again
  warning Parent/default/shared-far Failed: the child ConfigMap/far/a is shared, so it must be in its subject's namespace and not CreateOnly, which is a bug in the function. The next event or sweep looks again
