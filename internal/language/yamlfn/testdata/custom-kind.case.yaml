function: custom-kind.fn.yaml
reason: A custom kind is learnt from its CRD. Numbers keep their type, and the status goes to its subresource.
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: gadgets.example.com}
spec:
  group: example.com
  names: {kind: Gadget, plural: gadgets}
  scope: Namespaced
  versions:
  - {name: v1, served: true, storage: true, subresources: {status: {}}, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
---
{apiVersion: example.com/v1, kind: Gadget, metadata: {name: one, namespace: a}}
---
{apiVersion: example.com/v1, kind: Gadget, metadata: {name: outside, namespace: b}}
---
deliver: ping
expect: |
  patch Gadget/a/one: set spec.scratch, set spec.size
    spec:
      scratch: {}
      size: 1
  patch-status Gadget/a/one: set status.doubled
    status:
      doubled: 2
  swept 1, 1 changed
---
edit: {apiVersion: example.com/v1, kind: Gadget, metadata: {name: one, namespace: a}, spec: {size: 4503599627370497}}
expect: |
  patch-status Gadget/a/one: set status.doubled
    status:
      doubled: 9007199254740994
