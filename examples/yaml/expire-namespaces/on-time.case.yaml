function: expire-namespaces.fn.yaml
reason: Each namespace goes when its time is up and no sooner, in any unit or on a date. forever and no label mean never.
include: [objects.yaml]
brief: true
---
deliver: ping
expect: |
  Namespace/demo waits for its time to be deleted
  Namespace/review-1 waits for its time to be deleted
  Namespace/review-2 waits for its time to be deleted
  Namespace/sprint waits for its time to be deleted
  swept 4, 4 waiting
---
advance: 89m
check: {apiVersion: v1, kind: Namespace, metadata: {name: review-1}}
expect: |
  patch Namespace/review-1: give notice of its deletion
  warning Namespace/review-1 DeletionNotice: expire-namespaces deletes this Namespace at 2026-01-01T01:30:00Z. To keep it, undo what made it due, or run kubectl annotate namespaces/review-1 clusterfn.dev/prune=never
  Namespace/review-1 waits for its notice to end
---
advance: 1m
absent: Namespace/review-1
expect: |
  delete Namespace/review-1: delete it, since its time was up at 2026-01-01T01:30:00Z
---
advance: 47h
absent: Namespace/review-2
expect: |
  patch Namespace/review-2: give notice of its deletion
  warning Namespace/review-2 DeletionNotice: expire-namespaces deletes this Namespace at 2026-01-03T00:00:00Z. To keep it, undo what made it due, or run kubectl annotate namespaces/review-2 clusterfn.dev/prune=never
  Namespace/review-2 waits for its notice to end
  delete Namespace/review-2: delete it, since its time was up at 2026-01-03T00:00:00Z
---
advance: 168h
absent: Namespace/demo
expect: |
  patch Namespace/demo: give notice of its deletion
  warning Namespace/demo DeletionNotice: expire-namespaces deletes this Namespace at 2026-01-10T00:00:00Z. To keep it, undo what made it due, or run kubectl annotate namespaces/demo clusterfn.dev/prune=never
  Namespace/demo waits for its notice to end
  delete Namespace/demo: delete it, since its time was up at 2026-01-10T00:00:00Z
---
advance: 120h
absent: Namespace/sprint
check:
- {apiVersion: v1, kind: Namespace, metadata: {name: staging}}
- {apiVersion: v1, kind: Namespace, metadata: {name: production}}
expect: |
  patch Namespace/sprint: give notice of its deletion
  warning Namespace/sprint DeletionNotice: expire-namespaces deletes this Namespace at 2026-01-15T00:00:00Z. To keep it, undo what made it due, or run kubectl annotate namespaces/sprint clusterfn.dev/prune=never
  Namespace/sprint waits for its notice to end
  delete Namespace/sprint: delete it, since its time was up at 2026-01-15T00:00:00Z
