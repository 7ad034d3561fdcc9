function: expire.fn.yaml
reason: A pod that still runs is evicted when its time is up, and not before.
brief: true
---
{apiVersion: v1, kind: Pod, metadata: {name: debug, namespace: shop, labels: {clusterfn.dev/expire: 2h}}, spec: {containers: [{name: a, image: a}]}}
---
deliver: add Pod/shop/debug
check: {apiVersion: v1, kind: Pod, metadata: {name: debug, namespace: shop, deletionTimestamp: null}}
expect: |
  Pod/shop/debug waits for its time to be deleted
---
advance: 119m
check: {apiVersion: v1, kind: Pod, metadata: {name: debug, namespace: shop, deletionTimestamp: null}}
---
advance: 1m
absent: Pod/shop/debug
expect: |
  evict Pod/shop/debug: delete it, since its time was up at 2026-01-01T02:00:00Z
