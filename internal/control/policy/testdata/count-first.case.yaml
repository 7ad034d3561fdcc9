function: teams.fn.yaml
reason: A sweep with more removals than the limit makes none. Waiting does not lift that, creates go on, and undoing the mistake does lift it.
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
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: c, labels: {team: null}}}
lost: true
---
deliver: ping
check:
- {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: b}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: c}}
expect: |
  warning ServiceAccount/default/c Braked: ConfigMap/default/c is not removed, since more removals were due than the limit of 2 in ten minutes. If that is a mistake, correct it. If not, run clusterfn approve teams
  warning ServiceAccount/default/a Braked: ConfigMap/default/a is not removed, since more removals were due than the limit of 2 in ten minutes. If that is a mistake, correct it. If not, run clusterfn approve teams
  warning ServiceAccount/default/b Braked: ConfigMap/default/b is not removed, since more removals were due than the limit of 2 in ten minutes. If that is a mistake, correct it. If not, run clusterfn approve teams
  swept 0
---
advance: 30m
---
edit:
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: a, labels: {team: "true"}}}
lost: true
---
put: {apiVersion: v1, kind: ServiceAccount, metadata: {name: d, labels: {team: "true"}}}
check:
- {apiVersion: v1, kind: ConfigMap, metadata: {name: d}}
expect: |
  create ConfigMap/default/d: write ConfigMap/default/d
---
deliver: ping
check:
- {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: b}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: c}}
expect: |
  swept 2
---
edit:
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: b, labels: {team: "true"}}}
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: c, labels: {team: "true"}}}
---
deliver: ping
expect: |
  swept 4
---
edit:
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: a, labels: {team: null}}}
absent: ConfigMap/default/a
expect: |
  delete ConfigMap/default/a: remove ConfigMap a, which is no longer wanted
