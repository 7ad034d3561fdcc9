function: cloudflow-app
reason: The operator's Deployment is kept, and restarts once as the hash replaces its restart label.
include: [../objects/running.yaml]
---
edit:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: shop-cart}
  spec:
    template:
      metadata:
        labels: {com.lightbend.cloudflow/config-update: "1700000000000"}
        annotations: {clusterfn.dev/config-hash: null}
lost: true
---
deliver: ping
check: {apiVersion: apps/v1, kind: Deployment, metadata: {name: shop-cart}, spec: {template: {metadata: {labels: {com.lightbend.cloudflow/config-update: null}}}}}
expect: |
  apply Deployment/default/shop-cart: restart streamlet cart with its Secret as it is now
    spec:
      template:
        metadata:
          annotations:
            clusterfn.dev/config-hash: a1d5a866a95339f16d750bd555c66b48d6eab7a507610fb5171a0e99d280f7fb
  swept 1, 1 changed
