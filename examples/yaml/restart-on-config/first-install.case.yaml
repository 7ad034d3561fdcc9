function: restart-on-config.fn.yaml
reason: An install restarts nothing, nor does a change to a ConfigMap's labels alone. A change to its data restarts once.
include: [objects.yaml]
---
deliver: ping
check: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop}, spec: {template: {metadata: {annotations: null}}}}
expect: |
  patch Deployment/shop/web: set metadata.annotations["example.com/config-seen"]
    metadata:
      annotations:
        example.com/config-seen: settings=0390512ab42e
  swept 1, 1 changed
---
put: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: shop, labels: {team: shop}}, data: {colour: blue}}
check: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop}, spec: {template: {metadata: {annotations: null}}}}
---
put: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: shop}, data: {colour: red}}
expect: |
  patch Deployment/shop/web: set metadata.annotations["example.com/config-seen"], set spec.template.metadata.annotations["example.com/config"]
    metadata:
      annotations:
        example.com/config-seen: settings=6f4916dd899d
    spec:
      template:
        metadata:
          annotations:
            example.com/config: 46f45093d47187d4526e817c3cb35fc9cbf307b12add62759d359413ea09efa7
