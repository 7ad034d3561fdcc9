# https://github.com/hjacobs/kube-janitor/issues/6
# https://github.com/kyverno/kyverno/issues/10443
function: expire.fn.yaml
brief: true
reason: Each object goes when its time is up and no sooner. One with never, no label or only a peer's annotation stays.
---
{apiVersion: v1, kind: Namespace, metadata: {name: demo, labels: {clusterfn.dev/expire: "2026-01-03"}}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: preview, namespace: shop, labels: {clusterfn.dev/expire: 1d}},
  spec: {selector: {matchLabels: {app: preview}}, template: {metadata: {labels: {app: preview}}, spec: {containers: [{name: app, image: app}]}}}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: kept, namespace: shop, labels: {clusterfn.dev/expire: never}}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: other, namespace: shop, annotations: {janitor/ttl: 1m}}}
---
deliver: ping
expect: |
  Namespace/demo waits for its time to be deleted
  Deployment/shop/preview waits for its time to be deleted
  swept 2, 2 waiting
---
advance: 23h59m
check: {apiVersion: apps/v1, kind: Deployment, metadata: {name: preview, namespace: shop}}
expect: |
  patch Deployment/shop/preview: give notice of its deletion
  warning Deployment/shop/preview DeletionNotice: expire deletes this Deployment at 2026-01-02T00:00:00Z. To keep it, undo what made it due, or run kubectl annotate deployments.apps/preview -n shop clusterfn.dev/prune=never
  Deployment/shop/preview waits for its notice to end
---
advance: 1m
check: {apiVersion: v1, kind: Namespace, metadata: {name: demo}}
absent: Deployment/shop/preview
expect: |
  delete Deployment/shop/preview: delete it, since its time was up at 2026-01-02T00:00:00Z
---
advance: 24h
check:
- {apiVersion: v1, kind: ConfigMap, metadata: {name: kept, namespace: shop}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: other, namespace: shop}}
absent: Namespace/demo
expect: |
  patch Namespace/demo: give notice of its deletion
  warning Namespace/demo DeletionNotice: expire deletes this Namespace at 2026-01-03T00:00:00Z. To keep it, undo what made it due, or run kubectl annotate namespaces/demo clusterfn.dev/prune=never
  Namespace/demo waits for its notice to end
  delete Namespace/demo: delete it, since its time was up at 2026-01-03T00:00:00Z
