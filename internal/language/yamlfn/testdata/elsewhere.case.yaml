function: elsewhere.fn.yaml
reason: A child in another namespace is repaired with no sweep, outlasts a hold and a failure, and goes with when or its object.
brief: true
---
{apiVersion: v1, kind: Namespace, metadata: {name: public}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: one, namespace: a, labels: {publish: "yes"}}, data: {text: "${1 + 1}: {x}"}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: two, namespace: b, labels: {publish: "yes"}}, data: {text: two}}
---
deliver: ping
check: {apiVersion: v1, kind: ConfigMap, metadata: {name: a-one, namespace: public, labels: {from: a}}, data: {text: "${1 + 1}: {x}"}}
expect: |
  create ConfigMap/public/a-one: write ConfigMap/public/a-one
  create ConfigMap/public/b-two: write ConfigMap/public/b-two
  swept 2, 2 changed
---
delete: ConfigMap/public/a-one
expect: |
  create ConfigMap/public/a-one: write ConfigMap/public/a-one
---
edit: {apiVersion: v1, kind: ConfigMap, metadata: {name: one, namespace: a, annotations: {frozen: audit}}, data: {text: new}}
expect: |
  warning ConfigMap/a/one Frozen: It is frozen by audit
---
put: {apiVersion: v1, kind: ConfigMap, metadata: {name: one, namespace: a, labels: {publish: "yes"}}}
check: {apiVersion: v1, kind: ConfigMap, metadata: {name: a-one, namespace: public}}
expect: |
  warning ConfigMap/a/one ExpressionFailed: children[0].data: ${object.data} fails: no such key: data. Nothing is changed. Give the object that field, or write .?field.orValue(…) in the function
---
edit: {apiVersion: v1, kind: ConfigMap, metadata: {name: one, namespace: a, labels: {publish: "no"}}}
absent: ConfigMap/public/a-one
expect: |
  delete ConfigMap/public/a-one: remove ConfigMap a-one, which is no longer wanted
---
delete: ConfigMap/b/two
absent: ConfigMap/public/b-two
expect: |
  delete ConfigMap/public/b-two: remove ConfigMap b-two, which is no longer wanted
