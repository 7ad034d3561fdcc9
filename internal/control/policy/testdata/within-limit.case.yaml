function: teams.fn.yaml
reason: A sweep makes its removals last, and those of ten minutes ago count no longer.
brief: true
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: a, labels: {team: "true"}}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: b, labels: {team: "true"}}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: c, labels: {team: "true"}}}
---
deliver: ping
expect: |
  create ConfigMap/default/a: write ConfigMap/default/a
  create ConfigMap/default/b: write ConfigMap/default/b
  create ConfigMap/default/c: write ConfigMap/default/c
  swept 3, 3 changed
---
edit:
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: a, labels: {team: null}}}
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: b, labels: {team: null}}}
lost: true
---
put: {apiVersion: v1, kind: ServiceAccount, metadata: {name: d, labels: {team: "true"}}}
lost: true
---
deliver: ping
absent: [ConfigMap/default/a, ConfigMap/default/b]
expect: |
  create ConfigMap/default/d: write ConfigMap/default/d
  delete ConfigMap/default/a: remove ConfigMap a, which is no longer wanted
  delete ConfigMap/default/b: remove ConfigMap b, which is no longer wanted
  swept 2, 3 changed
---
advance: 10m
---
edit:
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: c, labels: {team: null}}}
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: d, labels: {team: null}}}
absent: [ConfigMap/default/c, ConfigMap/default/d]
expect: |
  delete ConfigMap/default/c: remove ConfigMap c, which is no longer wanted
  delete ConfigMap/default/d: remove ConfigMap d, which is no longer wanted
