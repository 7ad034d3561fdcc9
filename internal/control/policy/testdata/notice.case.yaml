function: vaults.fn.yaml
reason: A child that holds data has no owner reference, and goes an hour after its notice. A subject that comes back in time loses nothing.
brief: true
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: a, labels: {team: "true"}}}
---
deliver: ping
check: {apiVersion: v1, kind: Secret, metadata: {name: a, ownerReferences: null}}
expect: |
  create Secret/default/a: write Secret/default/a
  swept 1, 1 changed
---
delete: ServiceAccount/default/a
check: {apiVersion: v1, kind: Secret, metadata: {name: a, annotations: {clusterfn.dev/delete-after: "2026-01-01T01:00:00Z"}}}
expect: |
  patch Secret/default/a: give notice of its deletion
  warning Secret/default/a DeletionNotice: vaults deletes this Secret at 2026-01-01T01:00:00Z. To keep it, undo what made it due, or run kubectl annotate secrets/a -n default clusterfn.dev/prune=never
  ServiceAccount/default/a waits for Secret/default/a's notice to end
---
advance: 59m
check:
- {apiVersion: v1, kind: Secret, metadata: {name: a}}
---
put: {apiVersion: v1, kind: ServiceAccount, metadata: {name: a, labels: {team: "true"}}}
check: {apiVersion: v1, kind: Secret, metadata: {name: a, annotations: {clusterfn.dev/delete-after: null}}}
expect: |
  patch Secret/default/a: withdraw the notice of its deletion
---
advance: 2h
check:
- {apiVersion: v1, kind: Secret, metadata: {name: a}}
---
edit:
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: a, labels: {team: null}}}
check: {apiVersion: v1, kind: Secret, metadata: {name: a, annotations: {clusterfn.dev/delete-after: "2026-01-01T03:59:00Z"}}}
expect: |
  patch Secret/default/a: give notice of its deletion
  warning Secret/default/a DeletionNotice: vaults deletes this Secret at 2026-01-01T03:59:00Z. To keep it, undo what made it due, or run kubectl annotate secrets/a -n default clusterfn.dev/prune=never
  ServiceAccount/default/a waits for Secret/default/a's notice to end
---
advance: 1h
absent: Secret/default/a
expect: |
  delete Secret/default/a: remove Secret a, which is no longer wanted
