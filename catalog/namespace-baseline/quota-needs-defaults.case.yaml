function: namespace-baseline.fn.yaml
brief: true
reason: A quota on requests refuses pods that state none. So it is not made before the default requests are there.
---
{apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {clusterfn.dev/namespace-baseline: "true"}}}
---
refuse: {request: create LimitRange/shop/baseline, code: 403, message: denied by a webhook}
---
deliver: ping
absent: ResourceQuota/shop/baseline
expect: |
  patch Namespace/shop: set metadata.labels
  refused: create LimitRange/shop/baseline
  create NetworkPolicy/shop/default-deny: write NetworkPolicy/shop/default-deny
  warning Namespace/shop Forbidden: cannot create LimitRange/shop/baseline: denied by a webhook. If a right is missing, render and apply the manifests again; clusterfn doctor checks each right
  swept 1, 1 changed, 1 failed
  refused: create LimitRange/shop/baseline
---
stopRefusing: true
---
deliver: ping
check: {apiVersion: v1, kind: ResourceQuota, metadata: {name: baseline, namespace: shop}}
expect: |
  create LimitRange/shop/baseline: write LimitRange/shop/baseline
  create ResourceQuota/shop/baseline: write ResourceQuota/shop/baseline
  swept 1, 1 changed
