function: added-items.fn.yaml
reason: An item that someone adds to a stated list is removed, even if that list is all that the child states.
brief: true
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: gates.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Gate, plural: gates}
  versions:
  - name: v1
    served: true
    storage: true
    schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {allow: {type: array, items: {type: string}}}}}}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {added-items: ""}}}
---
deliver: ping
expect: |
  create Gate/shop/deny: write Gate/shop/deny
  swept 1, 1 changed
---
edit: {apiVersion: example.com/v1, kind: Gate, metadata: {name: deny, namespace: shop}, spec: {allow: [all]}}
check: {apiVersion: example.com/v1, kind: Gate, metadata: {name: deny, namespace: shop}, spec: {allow: []}}
expect: |
  apply Gate/shop/deny: write Gate/shop/deny
