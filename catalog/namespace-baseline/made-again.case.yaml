# https://github.com/kyverno/kyverno/issues/7145
# https://github.com/kyverno/kyverno/issues/4140
function: namespace-baseline.fn.yaml
brief: true
reason: What is deleted comes back, and what is edited stays. Removing the label opens nothing up.
---
{apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {clusterfn.dev/namespace-baseline: "true"}}}
---
deliver: ping
expect: |
  patch Namespace/shop: set metadata.labels
  create LimitRange/shop/baseline: write LimitRange/shop/baseline
  create NetworkPolicy/shop/default-deny: write NetworkPolicy/shop/default-deny
  create ResourceQuota/shop/baseline: write ResourceQuota/shop/baseline
  swept 1, 1 changed
---
delete: NetworkPolicy/shop/default-deny
expect: |
  create NetworkPolicy/shop/default-deny: write NetworkPolicy/shop/default-deny
---
edit: {apiVersion: v1, kind: ResourceQuota, metadata: {name: baseline, namespace: shop}, spec: {hard: {requests.cpu: "16"}}}
---
edit: {apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {pod-security.kubernetes.io/enforce: null}}}
expect: |
  patch Namespace/shop: set metadata.labels
---
deliver: ping
check:
- {apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {pod-security.kubernetes.io/enforce: baseline}}}
- {apiVersion: v1, kind: ResourceQuota, metadata: {name: baseline, namespace: shop}, spec: {hard: {requests.cpu: "16"}}}
- {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: default-deny, namespace: shop}}
expect: |
  swept 1
---
edit: {apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {clusterfn.dev/namespace-baseline: null}}}
---
deliver: ping
check: {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: default-deny, namespace: shop}}
expect: |
  swept 0
