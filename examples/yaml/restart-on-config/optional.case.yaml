function: restart-on-config.fn.yaml
reason: An optional ConfigMap that does not exist holds nothing up, and restarts the pods when it comes.
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: shop}, data: {colour: blue}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop, labels: {example.com/restart-on-config: "true"}}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: app, image: app}]
      volumes: [{name: a, configMap: {name: settings}}, {name: b, configMap: {name: extra, optional: true}}]
---
deliver: ping
expect: |
  patch Deployment/shop/web: set metadata.annotations["example.com/config-seen"]
    metadata:
      annotations:
        example.com/config-seen: extra=absent,settings=0390512ab42e
  swept 1, 1 changed
---
put: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: shop}, data: {colour: red}}
expect: |
  patch Deployment/shop/web: set metadata.annotations["example.com/config-seen"], set spec.template.metadata.annotations["example.com/config"]
    metadata:
      annotations:
        example.com/config-seen: extra=absent,settings=6f4916dd899d
    spec:
      template:
        metadata:
          annotations:
            example.com/config: 9b3bea1a6bf9efee889934176c081033766f022b1c245b49e38c423878a71d58
---
put: {apiVersion: v1, kind: ConfigMap, metadata: {name: extra, namespace: shop}, data: {size: large}}
expect: |
  patch Deployment/shop/web: set metadata.annotations["example.com/config-seen"], set spec.template.metadata.annotations["example.com/config"]
    metadata:
      annotations:
        example.com/config-seen: extra=d0008b2129e5,settings=6f4916dd899d
    spec:
      template:
        metadata:
          annotations:
            example.com/config: 1bb347b03c469480d0c02d89ea881c159793e6255fd1e1f3bef3b70f33d0a697
