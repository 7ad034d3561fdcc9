function: vaults.fn.yaml
reason: Notices count against the limit, and the deletions that follow do not. The brake stops those too.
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
  create Secret/default/a: write Secret/default/a
  create Secret/default/b: write Secret/default/b
  create Secret/default/c: write Secret/default/c
  create Secret/default/d: write Secret/default/d
  create Secret/default/e: write Secret/default/e
  swept 5, 5 changed
---
edit:
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: a, labels: {team: null}}}
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: b, labels: {team: null}}}
expect: |
  patch Secret/default/a: give notice of its deletion
  warning Secret/default/a DeletionNotice: vaults deletes this Secret at 2026-01-01T01:00:00Z. To keep it, undo what made it due, or run kubectl annotate secrets/a -n default clusterfn.dev/prune=never
  ServiceAccount/default/a waits for Secret/default/a's notice to end
  patch Secret/default/b: give notice of its deletion
  warning Secret/default/b DeletionNotice: vaults deletes this Secret at 2026-01-01T01:00:00Z. To keep it, undo what made it due, or run kubectl annotate secrets/b -n default clusterfn.dev/prune=never
  ServiceAccount/default/b waits for Secret/default/b's notice to end
---
advance: 59m
---
edit:
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: c, labels: {team: null}}}
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: d, labels: {team: null}}}
expect: |
  patch Secret/default/c: give notice of its deletion
  warning Secret/default/c DeletionNotice: vaults deletes this Secret at 2026-01-01T01:59:00Z. To keep it, undo what made it due, or run kubectl annotate secrets/c -n default clusterfn.dev/prune=never
  ServiceAccount/default/c waits for Secret/default/c's notice to end
  patch Secret/default/d: give notice of its deletion
  warning Secret/default/d DeletionNotice: vaults deletes this Secret at 2026-01-01T01:59:00Z. To keep it, undo what made it due, or run kubectl annotate secrets/d -n default clusterfn.dev/prune=never
  ServiceAccount/default/d waits for Secret/default/d's notice to end
---
advance: 1m
absent: [Secret/default/a, Secret/default/b]
expect: |
  delete Secret/default/a: remove Secret a, which is no longer wanted
  delete Secret/default/b: remove Secret b, which is no longer wanted
---
edit:
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: e, labels: {team: null}}}
check: {apiVersion: v1, kind: Secret, metadata: {name: e, annotations: {clusterfn.dev/delete-after: null}}}
expect: |
  warning ServiceAccount/default/e Braked: Secret/default/e is not removed, since more removals were due than the limit of 2 in ten minutes. If that is a mistake, correct it. If not, run clusterfn approve vaults
---
advance: 1h
check:
- {apiVersion: v1, kind: Secret, metadata: {name: c}}
- {apiVersion: v1, kind: Secret, metadata: {name: d}}
- {apiVersion: v1, kind: Secret, metadata: {name: e}}
expect: |
  warning ServiceAccount/default/c Braked: Secret/default/c is not removed, since more removals were due than the limit of 2 in ten minutes. If that is a mistake, correct it. If not, run clusterfn approve vaults
  warning ServiceAccount/default/d Braked: Secret/default/d is not removed, since more removals were due than the limit of 2 in ten minutes. If that is a mistake, correct it. If not, run clusterfn approve vaults
