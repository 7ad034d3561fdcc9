# https://github.com/kyverno/kyverno/issues/7724
function: namespace-baseline.fn.yaml
brief: true
reason: Empty params leave their objects out. One namespace's deletion takes nothing from another.
settings: {CLUSTERFN_PARAM_QUOTA: "{}", CLUSTERFN_PARAM_DENY: ""}
---
{apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {clusterfn.dev/namespace-baseline: "true"}}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: review, labels: {clusterfn.dev/namespace-baseline: "true"}}}
---
deliver: ping
absent: [ResourceQuota/shop/baseline, NetworkPolicy/shop/default-deny]
expect: |
  patch Namespace/review: set metadata.labels
  create LimitRange/review/baseline: write LimitRange/review/baseline
  patch Namespace/shop: set metadata.labels
  create LimitRange/shop/baseline: write LimitRange/shop/baseline
  swept 2, 2 changed
---
delete: Namespace/review
check: {apiVersion: v1, kind: LimitRange, metadata: {name: baseline, namespace: shop}}
