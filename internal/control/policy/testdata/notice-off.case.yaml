function: vaults.fn.yaml
reason: 0s switches the notice off.
brief: true
settings:
  CLUSTERFN_DELETE_NOTICE: 0s
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: a, labels: {team: "true"}}}
---
deliver: ping
expect: |
  create Secret/default/a: write Secret/default/a
  swept 1, 1 changed
---
edit:
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: a, labels: {team: null}}}
absent: Secret/default/a
expect: |
  delete Secret/default/a: remove Secret a, which is no longer wanted
