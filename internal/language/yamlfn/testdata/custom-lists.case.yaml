function: custom-lists.fn.yaml
reason: A custom kind's list is merged if its CRD makes it a map or a set, and is otherwise replaced.
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: crates.example.com}
spec:
  group: example.com
  names: {kind: Crate, plural: crates}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              parts:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [id]
                items: {type: object, required: [id], properties: {id: {type: string}, count: {type: integer}, note: {type: string}}}
              tags: {type: array, x-kubernetes-list-type: set, items: {type: string}}
              steps: {type: array, items: {type: object, properties: {run: {type: string}}}}
---
apiVersion: example.com/v1
kind: Crate
metadata: {name: full, namespace: default}
spec: {parts: [{id: a}, {id: b, count: 1, note: kept}], tags: [old], steps: [{run: first}]}
---
deliver: ping
check:
  apiVersion: example.com/v1
  kind: Crate
  metadata: {name: full, namespace: default}
  spec: {parts: [{id: a}, {id: b, count: 2, note: kept}], tags: [new, old], steps: [{run: only}]}
expect: |
  patch Crate/default/full: set spec.parts, set spec.steps, set spec.tags
    spec:
      parts:
      - id: a
      - count: 2
        id: b
        note: kept
      steps:
      - run: only
      tags:
      - new
      - old
  swept 1, 1 changed
