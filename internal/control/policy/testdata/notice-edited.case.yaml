function: vaults.fn.yaml
reason: People can put a deletion off, or stop it. A time that cannot be read starts the notice again.
brief: true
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
expect: |
  patch Secret/default/a: give notice of its deletion
  warning Secret/default/a DeletionNotice: vaults deletes this Secret at 2026-01-01T01:00:00Z. To keep it, undo what made it due, or run kubectl annotate secrets/a -n default clusterfn.dev/prune=never
  ServiceAccount/default/a waits for Secret/default/a's notice to end
---
edit: {apiVersion: v1, kind: Secret, metadata: {name: a, annotations: {clusterfn.dev/delete-after: "2026-01-01T03:00:00Z"}}}
expect: |
  warning Secret/default/a DeletionNotice: vaults deletes this Secret at 2026-01-01T03:00:00Z. To keep it, undo what made it due, or run kubectl annotate secrets/a -n default clusterfn.dev/prune=never
---
advance: 2h
check:
- {apiVersion: v1, kind: Secret, metadata: {name: a}}
---
edit: {apiVersion: v1, kind: Secret, metadata: {name: a, annotations: {clusterfn.dev/delete-after: tomorrow}}}
check: {apiVersion: v1, kind: Secret, metadata: {name: a, annotations: {clusterfn.dev/delete-after: "2026-01-01T03:00:00Z"}}}
expect: |
  patch Secret/default/a: give notice of its deletion
---
edit: {apiVersion: v1, kind: Secret, metadata: {name: a, annotations: {clusterfn.dev/prune: never}}}
check: {apiVersion: v1, kind: Secret, metadata: {name: a, annotations: {clusterfn.dev/delete-after: null}}}
expect: |
  patch Secret/default/a: withdraw the notice of its deletion
---
advance: 2h
check:
- {apiVersion: v1, kind: Secret, metadata: {name: a}}
