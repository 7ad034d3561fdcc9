function: namespace-baseline.fn.yaml
brief: true
reason: Only a labelled namespace gets the baseline, and never one of the cluster's own. What a team has already stays.
---
{apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {clusterfn.dev/namespace-baseline: "true", pod-security.kubernetes.io/enforce: restricted}}}
---
{apiVersion: v1, kind: ResourceQuota, metadata: {name: baseline, namespace: shop}, spec: {hard: {requests.cpu: "64"}}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: other}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: kube-extras, labels: {clusterfn.dev/namespace-baseline: "true"}}}
---
deliver: ping
check:
- {apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {pod-security.kubernetes.io/enforce: restricted, pod-security.kubernetes.io/warn: restricted}}}
- {apiVersion: v1, kind: ResourceQuota, metadata: {name: baseline, namespace: shop}, spec: {hard: {requests.cpu: "64", requests.memory: null}}}
- {apiVersion: v1, kind: LimitRange, metadata: {name: baseline, namespace: shop}}
- {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: default-deny, namespace: shop}, spec: {policyTypes: [Ingress]}}
absent: [NetworkPolicy/other/default-deny, NetworkPolicy/kube-extras/default-deny]
expect: |
  warning Namespace/kube-extras SystemNamespace: The cluster's own pods would break, so this namespace is left as it is. Remove its label
  patch Namespace/shop: set metadata.labels
  create LimitRange/shop/baseline: write LimitRange/shop/baseline
  create NetworkPolicy/shop/default-deny: write NetworkPolicy/shop/default-deny
  swept 2, 1 changed, 1 held
