function: janitor.fn.yaml
reason: CLUSTERFN_WATCH_NAMESPACES keeps a function to the subjects there.
brief: true
settings:
  CLUSTERFN_DELETE_NOTICE: 0s
  CLUSTERFN_WATCH_NAMESPACES: canary
---
{apiVersion: v1, kind: Namespace, metadata: {name: canary, labels: {expired: "true"}}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: production, labels: {expired: "true"}}}
---
deliver: ping
absent: Namespace/canary
check:
- {apiVersion: v1, kind: Namespace, metadata: {name: production}}
expect: |
  delete Namespace/canary: delete it, since its time was up at 2025-01-01T00:00:00Z
  swept 1, 1 changed
---
deliver: update Namespace/production
check:
- {apiVersion: v1, kind: Namespace, metadata: {name: production}}
