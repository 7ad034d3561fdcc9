function: off-hours.fn.yaml
brief: true
reason: However wide the selector, the cluster's own workloads run on, and so does a StatefulSet that would lose its volumes.
settings: {CLUSTERFN_PARAM_SELECTOR: "!always-on"}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: catalog, namespace: clusterfn},
  spec: {replicas: 1, selector: {matchLabels: {app: catalog}}, template: {metadata: {labels: {app: catalog}}, spec: {containers: [{name: app, image: app}]}}}}
---
{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: db, namespace: shop},
  spec: {replicas: 2, persistentVolumeClaimRetentionPolicy: {whenScaled: Delete},
    selector: {matchLabels: {app: db}}, template: {metadata: {labels: {app: db}}, spec: {containers: [{name: app, image: app}]}}}}
---
{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: cache, namespace: shop},
  spec: {replicas: 2, selector: {matchLabels: {app: cache}}, template: {metadata: {labels: {app: cache}}, spec: {containers: [{name: app, image: app}]}}}}
---
deliver: ping
check:
- {apiVersion: apps/v1, kind: Deployment, metadata: {name: catalog, namespace: clusterfn}, spec: {replicas: 1}}
- {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: db, namespace: shop}, spec: {replicas: 2}}
- {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: cache, namespace: shop}, spec: {replicas: 0}}
expect: |
  warning Deployment/clusterfn/catalog SystemNamespace: The cluster may need it to wake the others, so it runs on. Change its labels, or the selector
  Deployment/clusterfn/catalog waits for 2026-01-01T07:00:00Z
  patch StatefulSet/shop/cache: set metadata.labels["clusterfn.dev/replicas-before"], set spec.replicas
  StatefulSet/shop/cache waits for 2026-01-01T07:00:00Z
  warning StatefulSet/shop/db WouldDeleteVolumes: Scaling it down would delete its volumes, so it runs on. Set whenScaled to Retain, or remove the label
  StatefulSet/shop/db waits for 2026-01-01T07:00:00Z
  swept 3, 1 changed, 2 held, 3 waiting
