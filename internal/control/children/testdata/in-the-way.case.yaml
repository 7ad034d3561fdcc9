function: keeper
reason: Someone else's object is left with a warning, and one that is going is awaited. Neither holds up the other children.
include: [crds.yaml]
brief: true
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: theirs}, data: {k: theirs}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: going, ownerReferences: [{apiVersion: example.com/v1, kind: Parent, name: p, uid: 00000000-0000-4000-8000-000000000001, controller: true}], deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [example.com/hold]}, data: {k: old}}
---
put: {apiVersion: example.com/v1, kind: Parent, metadata: {name: p, uid: 00000000-0000-4000-8000-000000000001, labels: {kept: "yes"}}, spec: {children: [{object: {apiVersion: v1, kind: ConfigMap, metadata: {name: theirs}, data: {k: v}}}, {object: {apiVersion: v1, kind: ConfigMap, metadata: {name: going}, data: {k: v}}}, {object: {apiVersion: v1, kind: ConfigMap, metadata: {name: free}, data: {k: v}}}]}}
check: [{apiVersion: v1, kind: ConfigMap, metadata: {name: theirs}, data: {k: theirs}}, {apiVersion: v1, kind: ConfigMap, metadata: {name: going}, data: {k: old}}, {apiVersion: v1, kind: ConfigMap, metadata: {name: free}, data: {k: v}}]
expect: |
  create ConfigMap/default/free: keep it
  warning Parent/default/p ChildNotOurs: ConfigMap theirs exists and was not made for this Parent, so it is left as it is. Delete it, and the wanted one is made
  Parent/default/p waits for the earlier ConfigMap going to go
---
advance: 6m
---
deliver: ping
expect: |
  warning Parent/default/p ChildLingers: The earlier ConfigMap going should have gone by now, and there is no new one until it has. Delete it, and see what holds its finalizers
  swept 1, 1 held
---
purge: [ConfigMap/default/going, ConfigMap/default/theirs]
check: [{apiVersion: v1, kind: ConfigMap, metadata: {name: theirs}, data: {k: v}}, {apiVersion: v1, kind: ConfigMap, metadata: {name: going}, data: {k: v}}]
expect: |
  create ConfigMap/default/theirs: keep it
  create ConfigMap/default/going: keep it
  swept 1, 1 changed
