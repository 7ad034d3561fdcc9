function: tenants.fn.yaml
reason: A namespace that a tenant can choose, even by way of a read, is its own or a listed one. One that it cannot choose is free.
brief: true
---
{apiVersion: v1, kind: Namespace, metadata: {name: records}}
---
{apiVersion: v1, kind: Secret, metadata: {name: login, namespace: shared}, data: {a: YQ==}}
---
{apiVersion: v1, kind: Secret, metadata: {name: login, namespace: bank}, data: {a: Yg==}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: app, namespace: shop, labels: {fetch: "yes"}, annotations: {from: shared}}}
---
deliver: ping
expect: |
  create Secret/shop/app: write Secret/shop/app
  create ConfigMap/records/app: write ConfigMap/records/app
  swept 1, 1 changed
---
edit: {apiVersion: v1, kind: ServiceAccount, metadata: {name: app, namespace: shop, annotations: {from: bank}}}
check: {apiVersion: v1, kind: Secret, metadata: {name: app, namespace: shop}, data: {a: YQ==}}
expect: |
  warning ServiceAccount/shop/app CrossNamespace: read.source.namespace: "bank" is another namespace than the object's, and whoever may edit the object can choose it. Nothing is changed. Correct the object, or list that namespace in the function's crossNamespaces
---
edit: {apiVersion: v1, kind: ServiceAccount, metadata: {name: app, namespace: shop, annotations: {from: shared}}}
---
put: {apiVersion: v1, kind: ConfigMap, metadata: {name: wishes, namespace: shop}, data: {to: bank}}
absent: Secret/bank/app
expect: |
  warning ServiceAccount/shop/app CrossNamespace: children[0].metadata.namespace: "bank" is another namespace than the object's, and whoever may edit the object can choose it. Nothing is changed. Correct the object, or list that namespace in the function's crossNamespaces
