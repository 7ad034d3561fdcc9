function: expire-namespaces.fn.yaml
reason: Each namespace goes when its time is up and no sooner, in any unit or on a date. forever and no label mean never.
include: [objects.yaml]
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
---
advance: 1m
absent: Namespace/review-1
expect: |
  delete Namespace/review-1: delete it, since its time was up at 2026-01-01T01:30:00Z
---
advance: 47h
absent: Namespace/review-2
expect: |
  delete Namespace/review-2: delete it, since its time was up at 2026-01-03T00:00:00Z
---
advance: 168h
absent: Namespace/demo
expect: |
  delete Namespace/demo: delete it, since its time was up at 2026-01-10T00:00:00Z
---
advance: 120h
absent: Namespace/sprint
check:
- {apiVersion: v1, kind: Namespace, metadata: {name: staging}}
- {apiVersion: v1, kind: Namespace, metadata: {name: production}}
expect: |
  delete Namespace/sprint: delete it, since its time was up at 2026-01-15T00:00:00Z
