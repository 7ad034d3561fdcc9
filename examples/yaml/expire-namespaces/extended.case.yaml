function: expire-namespaces.fn.yaml
reason: A time that is extended, even just before the deletion is sent, saves the namespace.
---
{apiVersion: v1, kind: Namespace, metadata: {name: review-1, labels: {example.com/ttl: "1h"}}}
---
deliver: ping
expect: |
  Namespace/review-1 waits for its time to be deleted
  swept 1, 1 waiting
---
put: {apiVersion: v1, kind: Namespace, metadata: {name: review-1, labels: {example.com/ttl: "2h"}}}
---
advance: 1h
check: {apiVersion: v1, kind: Namespace, metadata: {name: review-1}}
---
before: delete Namespace/review-1
put: {apiVersion: v1, kind: Namespace, metadata: {name: review-1, labels: {example.com/ttl: "forever"}}}
---
advance: 1h
check: {apiVersion: v1, kind: Namespace, metadata: {name: review-1}}
expect: |
  conflict: delete Namespace/review-1
