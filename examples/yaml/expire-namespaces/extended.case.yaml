function: expire-namespaces.fn.yaml
reason: A time that is extended, even just before the deletion is sent, saves the namespace.
brief: true
---
{apiVersion: v1, kind: Namespace, metadata: {name: review-1, labels: {example.com/ttl: "1h"}}}
---
deliver: ping
expect: |
  patch Namespace/review-1: give notice of its deletion
  warning Namespace/review-1 DeletionNotice: expire-namespaces deletes this Namespace at 2026-01-01T01:00:00Z. To keep it, undo what made it due, or run kubectl annotate namespaces/review-1 clusterfn.dev/prune=never
  Namespace/review-1 waits for its notice to end
  swept 1, 1 changed, 1 waiting
---
edit: {apiVersion: v1, kind: Namespace, metadata: {name: review-1, labels: {example.com/ttl: "2h"}}}
expect: |
  patch Namespace/review-1: withdraw the notice of its deletion
  Namespace/review-1 waits for its time to be deleted
---
advance: 1h
check: {apiVersion: v1, kind: Namespace, metadata: {name: review-1}}
expect: |
  patch Namespace/review-1: give notice of its deletion
  warning Namespace/review-1 DeletionNotice: expire-namespaces deletes this Namespace at 2026-01-01T02:00:00Z. To keep it, undo what made it due, or run kubectl annotate namespaces/review-1 clusterfn.dev/prune=never
  Namespace/review-1 waits for its notice to end
---
before: delete Namespace/review-1
edit: {apiVersion: v1, kind: Namespace, metadata: {name: review-1, labels: {example.com/ttl: "forever"}}}
---
advance: 1h
check: {apiVersion: v1, kind: Namespace, metadata: {name: review-1}}
expect: |
  conflict: delete Namespace/review-1
  patch Namespace/review-1: withdraw the notice of its deletion
