function: keeping.fn.yaml
reason: Only a namespace that is newer than the function gets children, and each is kept in the way that it asks for.
brief: true
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: keeping-state, namespace: clusterfn, creationTimestamp: "2025-06-01T00:00:00Z"}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: old, labels: {keeping: ""}, creationTimestamp: "2025-05-31T00:00:00Z"}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {keeping: ""}, creationTimestamp: "2025-06-02T00:00:00Z"}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: taken, namespace: shop, uid: 00000000-0000-4000-8000-000000000001}, data: {a: theirs}}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: controlled
  namespace: shop
  ownerReferences: [{apiVersion: v1, kind: ConfigMap, name: taken, uid: 00000000-0000-4000-8000-000000000001, controller: true}]
data: {a: theirs}
---
{apiVersion: v1, kind: Secret, metadata: {name: other-type, namespace: shop}, type: example.com/other}
---
deliver: ping
check:
- {apiVersion: v1, kind: ConfigMap, metadata: {name: taken, namespace: shop, uid: 00000000-0000-4000-8000-000000000001}, data: {a: ours}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: controlled, namespace: shop}, data: {a: theirs}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: theirs, namespace: shop, labels: null, ownerReferences: null}}
- {apiVersion: v1, kind: Secret, metadata: {name: other-type, namespace: shop}, type: example.com/other}
absent: ConfigMap/old/theirs
expect: |
  create ConfigMap/shop/theirs: write ConfigMap/shop/theirs
  apply ConfigMap/shop/taken: take over ConfigMap/shop/taken, which something else has made
  create NetworkPolicy/shop/deny: write NetworkPolicy/shop/deny
  warning Namespace/shop ChildNotOurs: ConfigMap shop/controlled belongs to ConfigMap "taken", so it is left as it is. Delete it, and the wanted one is made
  warning Namespace/shop ChildNotOurs: Secret shop/other-type exists and was not made for this Namespace, so it is left as it is. Delete it, and the wanted one is made
  swept 2, 1 changed, 1 held
---
edit: {apiVersion: v1, kind: ConfigMap, metadata: {name: theirs, namespace: shop}, data: {a: edited}}
check: {apiVersion: v1, kind: ConfigMap, metadata: {name: theirs, namespace: shop}, data: {a: edited}}
---
edit: {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: deny, namespace: shop}, spec: {ingress: [{}]}}
check: {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: deny, namespace: shop}, spec: {ingress: null}}
expect: |
  apply NetworkPolicy/shop/deny: write NetworkPolicy/shop/deny
---
edit: {apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {keeping: null}}}
check: {apiVersion: v1, kind: ConfigMap, metadata: {name: theirs, namespace: shop}, data: {a: edited}}
absent: ConfigMap/shop/taken
expect: |
  delete ConfigMap/shop/taken: remove ConfigMap taken, which is no longer wanted
  delete NetworkPolicy/shop/deny: remove NetworkPolicy deny, which is no longer wanted
