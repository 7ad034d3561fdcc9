function: teams.fn.yaml
reason: The setting overrules the file, and unlimited switches the brake off.
brief: true
settings:
  CLUSTERFN_MAX_REMOVALS: unlimited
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
absent: [ConfigMap/default/a, ConfigMap/default/b, ConfigMap/default/c]
expect: |
  delete ConfigMap/default/a: remove ConfigMap a, which is no longer wanted
  delete ConfigMap/default/b: remove ConfigMap b, which is no longer wanted
  delete ConfigMap/default/c: remove ConfigMap c, which is no longer wanted
