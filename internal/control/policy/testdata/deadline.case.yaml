function: expiry.fn.yaml
reason: A deadline gets its notice ahead, and the notice follows it. A sweep withdraws one from an object that nothing selects any more.
brief: true
---
{apiVersion: v1, kind: Secret, metadata: {name: a, labels: {expires: "true"}, annotations: {at: "2026-01-01T05:00:00Z"}}}
---
deliver: ping
expect: |
  Secret/default/a waits for its time to be deleted
  swept 1, 1 waiting
---
advance: 4h
check: {apiVersion: v1, kind: Secret, metadata: {name: a, annotations: {clusterfn.dev/delete-after: "2026-01-01T05:00:00Z"}}}
expect: |
  patch Secret/default/a: give notice of its deletion
  warning Secret/default/a DeletionNotice: expiry deletes this Secret at 2026-01-01T05:00:00Z. To keep it, undo what made it due, or run kubectl annotate secrets/a -n default clusterfn.dev/prune=never
  Secret/default/a waits for its notice to end
---
edit: {apiVersion: v1, kind: Secret, metadata: {name: a, labels: {expires: "true"}, annotations: {at: "2026-01-01T05:00:30Z"}}}
check: {apiVersion: v1, kind: Secret, metadata: {name: a, annotations: {clusterfn.dev/delete-after: "2026-01-01T05:00:30Z"}}}
expect: |
  patch Secret/default/a: give notice of its deletion
  warning Secret/default/a DeletionNotice: expiry deletes this Secret at 2026-01-01T05:00:30Z. To keep it, undo what made it due, or run kubectl annotate secrets/a -n default clusterfn.dev/prune=never
---
edit: {apiVersion: v1, kind: Secret, metadata: {name: a, labels: {expires: "true"}, annotations: {at: "2026-01-02T00:00:00Z"}}}
check: {apiVersion: v1, kind: Secret, metadata: {name: a, annotations: {clusterfn.dev/delete-after: null}}}
expect: |
  patch Secret/default/a: withdraw the notice of its deletion
  Secret/default/a waits for its time to be deleted
---
advance: 19h30m
check: {apiVersion: v1, kind: Secret, metadata: {name: a, annotations: {clusterfn.dev/delete-after: "2026-01-02T00:00:00Z"}}}
expect: |
  patch Secret/default/a: give notice of its deletion
  warning Secret/default/a DeletionNotice: expiry deletes this Secret at 2026-01-02T00:00:00Z. To keep it, undo what made it due, or run kubectl annotate secrets/a -n default clusterfn.dev/prune=never
  Secret/default/a waits for its notice to end
---
edit: {apiVersion: v1, kind: Secret, metadata: {name: a, labels: {expires: null}}}
lost: true
---
deliver: ping
check: {apiVersion: v1, kind: Secret, metadata: {name: a, annotations: {clusterfn.dev/delete-after: null}}}
expect: |
  patch Secret/default/a: withdraw the notice of its deletion
  swept 0, 1 changed
---
advance: 1h
check:
- {apiVersion: v1, kind: Secret, metadata: {name: a}}
