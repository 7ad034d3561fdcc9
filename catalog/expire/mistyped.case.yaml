# https://github.com/kyverno/kyverno/pull/8661
# https://github.com/hjacobs/kube-janitor/pull/39
function: expire.fn.yaml
brief: true
reason: A value that is no time deletes nothing. Nor does a date that had passed when the object was restored from a backup.
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: unit, namespace: shop, labels: {clusterfn.dev/expire: 10ay}}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: zero, namespace: shop, labels: {clusterfn.dev/expire: 0d}}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: forever, namespace: shop, labels: {clusterfn.dev/expire: forever}}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: no-such-day, namespace: shop, labels: {clusterfn.dev/expire: "2026-02-30"}}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: restored, namespace: shop, labels: {clusterfn.dev/expire: "2025-12-01"}}}
---
advance: 2400h
---
deliver: ping
check:
- {apiVersion: v1, kind: ConfigMap, metadata: {name: unit, namespace: shop, annotations: null}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: zero, namespace: shop, annotations: null}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: forever, namespace: shop, annotations: null}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: no-such-day, namespace: shop, annotations: null}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: restored, namespace: shop, annotations: null}}
expect: |
  warning ConfigMap/shop/forever BadTimeToLive: Its time is "forever", so it stays. Write 90m, 12h, 7d, 2w, a date such as 2030-01-31, or never
  warning ConfigMap/shop/no-such-day ExpressionFailed: let.due: ${isDate ? timestamp(ttl + 'T00:00:00Z') : created + duration(ttl)} fails: type conversion error from 'string' to 'google.protobuf.Timestamp'. Nothing is changed. Correct the object, or the function
  warning ConfigMap/shop/restored ExpiredAtBirth: Its time, 2025-12-01, was up when it was made, so it stays. Correct the label, or delete it yourself
  warning ConfigMap/shop/unit BadTimeToLive: Its time is "10ay", so it stays. Write 90m, 12h, 7d, 2w, a date such as 2030-01-31, or never
  warning ConfigMap/shop/zero ExpiredAtBirth: Its time, 0d, was up when it was made, so it stays. Correct the label, or delete it yourself
  swept 5, 5 held
