function: teams.fn.yaml
reason: Removals that events bring share one count. An approval lets exactly its objects go.
brief: true
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: a, labels: {team: "true"}}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: b, labels: {team: "true"}}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: c, labels: {team: "true"}}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: d, labels: {team: "true"}}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: e, labels: {team: "true"}}}
---
deliver: ping
expect: |
  create ConfigMap/default/a: write ConfigMap/default/a
  create ConfigMap/default/b: write ConfigMap/default/b
  create ConfigMap/default/c: write ConfigMap/default/c
  create ConfigMap/default/d: write ConfigMap/default/d
  create ConfigMap/default/e: write ConfigMap/default/e
  swept 5, 5 changed
---
edit:
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: a, labels: {team: null}}}
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: b, labels: {team: null}}}
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: c, labels: {team: null}}}
check:
- {apiVersion: v1, kind: ConfigMap, metadata: {name: c}}
expect: |
  delete ConfigMap/default/a: remove ConfigMap a, which is no longer wanted
  delete ConfigMap/default/b: remove ConfigMap b, which is no longer wanted
  warning ServiceAccount/default/c Braked: ConfigMap/default/c is not removed, since more removals were due than the limit of 2 in ten minutes. If that is a mistake, correct it. If not, run clusterfn approve teams
---
advance: 5m
---
edit:
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: d, labels: {team: null}}}
check:
- {apiVersion: v1, kind: ConfigMap, metadata: {name: d}}
expect: |
  warning ServiceAccount/default/d Braked: ConfigMap/default/d is not removed, since more removals were due than the limit of 2 in ten minutes. If that is a mistake, correct it. If not, run clusterfn approve teams
---
approve: [ConfigMap/default/c, ConfigMap/default/d]
---
deliver: ping
absent: [ConfigMap/default/c, ConfigMap/default/d]
expect: |
  delete ConfigMap/default/c: remove ConfigMap c, which is no longer wanted
  delete ConfigMap/default/d: remove ConfigMap d, which is no longer wanted
  swept 1, 2 changed
---
edit:
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: e, labels: {team: null}}}
check:
- {apiVersion: v1, kind: ConfigMap, metadata: {name: e}}
expect: |
  warning ServiceAccount/default/e Braked: ConfigMap/default/e is not removed, since more removals were due than the limit of 2 in ten minutes. If that is a mistake, correct it. If not, run clusterfn approve teams
