function: teams.fn.yaml
reason: A sweep during a pause does not see that the removals are still due, so it must not lift the brake.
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
expect: |
  warning ServiceAccount/default/c Braked: ConfigMap/default/c is not removed, since more removals were due than the limit of 2 in ten minutes. If that is a mistake, correct it. If not, run clusterfn approve teams
  warning ServiceAccount/default/a Braked: ConfigMap/default/a is not removed, since more removals were due than the limit of 2 in ten minutes. If that is a mistake, correct it. If not, run clusterfn approve teams
  warning ServiceAccount/default/b Braked: ConfigMap/default/b is not removed, since more removals were due than the limit of 2 in ten minutes. If that is a mistake, correct it. If not, run clusterfn approve teams
  swept 0
---
paused: true
---
deliver: ping
expect: |
  would delete ConfigMap/default/a: remove ConfigMap a, which is no longer wanted
  note ServiceAccount/default/a WouldChange: Not done (paused): remove ConfigMap a, which is no longer wanted
  would delete ConfigMap/default/b: remove ConfigMap b, which is no longer wanted
  note ServiceAccount/default/b WouldChange: Not done (paused): remove ConfigMap b, which is no longer wanted
  would delete ConfigMap/default/c: remove ConfigMap c, which is no longer wanted
  note ServiceAccount/default/c WouldChange: Not done (paused): remove ConfigMap c, which is no longer wanted
  swept 0
---
paused: false
---
edit:
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: b, labels: {team: "true"}}}
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: c, labels: {team: "true"}}}
lost: true
---
deliver: update ServiceAccount/default/a
check:
- {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}
