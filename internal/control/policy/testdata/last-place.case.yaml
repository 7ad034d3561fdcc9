function: teams.fn.yaml
reason: Of two removals that race for the last place in the limit, only one gets it.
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
absent: ConfigMap/default/a
expect: |
  delete ConfigMap/default/a: remove ConfigMap a, which is no longer wanted
---
edit:
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: b, labels: {team: null}}}
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: c, labels: {team: null}}}
expect: |
  delete ConfigMap/default/b: remove ConfigMap b, which is no longer wanted
  warning ServiceAccount/default/c Braked: ConfigMap/default/c is not removed, since more removals were due than the limit of 2 in ten minutes. If that is a mistake, correct it. If not, run clusterfn approve teams
