function: expiry.fn.yaml
reason: A notice that was restored from a backup is void. Another function's is honoured, and not written over.
brief: true
---
{apiVersion: v1, kind: Secret, metadata: {name: restored, labels: {expires: "true"}, annotations: {at: "2025-01-01", clusterfn.dev/delete-after: "2025-01-01T00:00:00Z", clusterfn.dev/notice: '{"installation":"clusterfn/expiry","uid":"an-earlier-uid","for":{"kind":"Secret","namespace":"default","name":"restored"}}'}}}
---
{apiVersion: v1, kind: Secret, metadata: {name: twice, uid: 00000000-0000-4000-8000-000000000001, labels: {expires: "true"}, annotations: {at: "2025-01-01", clusterfn.dev/delete-after: "2026-01-01T00:30:00Z", clusterfn.dev/notice: '{"installation":"clusterfn/other","uid":"00000000-0000-4000-8000-000000000001","for":{"kind":"Secret","namespace":"default","name":"twice"}}'}}}
---
deliver: ping
check: {apiVersion: v1, kind: Secret, metadata: {name: restored, annotations: {clusterfn.dev/delete-after: "2026-01-01T01:00:00Z"}}}
expect: |
  warning Secret/default/twice DeletionNotice: expiry deletes this Secret at 2026-01-01T00:30:00Z. To keep it, undo what made it due, or run kubectl annotate secrets/twice -n default clusterfn.dev/prune=never
  Secret/default/twice waits for its notice to end
  patch Secret/default/restored: give notice of its deletion
  warning Secret/default/restored DeletionNotice: expiry deletes this Secret at 2026-01-01T01:00:00Z. To keep it, undo what made it due, or run kubectl annotate secrets/restored -n default clusterfn.dev/prune=never
  Secret/default/restored waits for its notice to end
  swept 2, 1 changed, 2 waiting
---
advance: 30m
absent: Secret/default/twice
check:
- {apiVersion: v1, kind: Secret, metadata: {name: restored}}
expect: |
  delete Secret/default/twice: delete it, since its time was up at 2025-01-01T00:00:00Z
