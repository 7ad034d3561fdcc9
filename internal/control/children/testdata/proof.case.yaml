function: keeper
reason: Only proof of ownership lets the host prune. A label is none, and neither is an annotation that was copied from a child.
include: [crds.yaml]
brief: true
---
{apiVersion: example.com/v1, kind: Parent, metadata: {name: p, uid: 00000000-0000-4000-8000-000000000001, labels: {kept: "yes"}}, spec: {children: []}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: label-only, labels: {clusterfn.dev/function: keeper, clusterfn.dev/owner: "cfafb2be0444067c9256"}}, data: {k: v}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {namespace: far, name: copy, labels: {clusterfn.dev/function: keeper, clusterfn.dev/owner: "cfafb2be0444067c9256"}, annotations: {clusterfn.dev/owned-by: '{"function":"keeper","kind":"Parent.example.com","namespace":"default","name":"p","child":"far/original"}'}}, data: {k: v}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: earlier-parents, labels: {clusterfn.dev/function: keeper, clusterfn.dev/owner: "cfafb2be0444067c9256"}, ownerReferences: [{apiVersion: example.com/v1, kind: Parent, name: p, uid: 00000000-0000-4000-8000-000000000002, controller: true}]}, data: {k: v}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: other-controllers, labels: {clusterfn.dev/owner: shared}, ownerReferences: [{apiVersion: example.com/v1, kind: Parent, name: p, uid: 00000000-0000-4000-8000-000000000001, controller: true}]}, data: {k: v}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: protected, labels: {clusterfn.dev/function: keeper, clusterfn.dev/owner: "cfafb2be0444067c9256"}, ownerReferences: [{apiVersion: example.com/v1, kind: Parent, name: p, uid: 00000000-0000-4000-8000-000000000001, controller: true}], annotations: {clusterfn.dev/prune: never}}, data: {k: v}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {namespace: far, name: original, labels: {clusterfn.dev/function: keeper, clusterfn.dev/owner: "cfafb2be0444067c9256"}, annotations: {clusterfn.dev/owned-by: '{"function":"keeper","kind":"Parent.example.com","namespace":"default","name":"p","child":"far/original"}'}}, data: {k: v}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: owned, labels: {clusterfn.dev/function: keeper, clusterfn.dev/owner: "cfafb2be0444067c9256"}, ownerReferences: [{apiVersion: example.com/v1, kind: Parent, name: p, uid: 00000000-0000-4000-8000-000000000001, controller: true}]}, data: {k: v}}
---
deliver: ping
absent: [ConfigMap/far/original, ConfigMap/default/owned]
check:
- {apiVersion: v1, kind: ConfigMap, metadata: {name: label-only}, data: {k: v}}
- {apiVersion: v1, kind: ConfigMap, metadata: {namespace: far, name: copy}, data: {k: v}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: earlier-parents}, data: {k: v}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: other-controllers}, data: {k: v}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: protected}, data: {k: v}}
expect: |
  delete ConfigMap/default/owned: remove ConfigMap owned, which is no longer wanted
  delete ConfigMap/far/original: remove ConfigMap original, which is no longer wanted
  swept 1, 1 changed
  swept 1
  swept 1
