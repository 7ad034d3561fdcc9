function: selectors.fn.yaml
reason: Lists follow their objects' labels. An object's text cannot widen a selector, and its failure holds up no other.
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: red, namespace: a, labels: {team: red}}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: blue, namespace: a, labels: {team: blue}}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: one, namespace: a, labels: {counted: x}, annotations: {team: red}}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: greedy, namespace: a, labels: {counted: x}, annotations: {team: "red,!x"}}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: lacking, namespace: b, labels: {counted: x}}}
---
deliver: ping
expect: |
  warning ServiceAccount/a/greedy ExpressionFailed: read.mine.selector: ${object.metadata.annotations.team} fails: "red,!x" cannot be a part of a label. Nothing is changed. Correct the object, or the function
  patch ServiceAccount/a/one: set metadata.annotations.sees
    metadata:
      annotations:
        sees: red
  warning ServiceAccount/b/lacking ExpressionFailed: read.mine.selector: ${object.metadata.annotations.team} fails: no such key: team. Nothing is changed. Give the object that field, or write .?field.orValue(…) in the function
  swept 3, 1 changed, 2 held
---
edit: {apiVersion: v1, kind: ConfigMap, metadata: {name: red, namespace: a, labels: {team: blue}}}
expect: |
  patch ServiceAccount/a/one: set metadata.annotations.sees
    metadata:
      annotations:
        sees: ""
---
put: {apiVersion: v1, kind: ConfigMap, metadata: {name: unlabelled, namespace: shared}}
---
put: {apiVersion: v1, kind: ConfigMap, metadata: {name: all, namespace: shared, labels: {common: x}}}
expect: |
  patch ServiceAccount/a/one: set metadata.annotations.sees
    metadata:
      annotations:
        sees: all
  swept 3, 1 changed, 2 held
  swept 3, 2 held
---
edit: {apiVersion: v1, kind: ConfigMap, metadata: {name: all, namespace: shared, labels: {common: null}}}
expect: |
  patch ServiceAccount/a/one: set metadata.annotations.sees
    metadata:
      annotations:
        sees: ""
  swept 3, 1 changed, 2 held
