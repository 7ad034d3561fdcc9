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
  create ConfigMap/shop/restart-on-config-a5b1135420: note the values that it looks for changes in
    apiVersion: v1
    data:
      config: '{"b0f019e0d47c":"null","cca90ef7bebc":"0432367cd6bedd01c3ef"}'
    kind: ConfigMap
    metadata:
      annotations:
        clusterfn.dev/applied-digest: ""
      labels:
        clusterfn.dev/function: restart-on-config
        clusterfn.dev/owner: a1c0992c16c27197b057
      name: restart-on-config-a5b1135420
      namespace: shop
      ownerReferences:
      - apiVersion: apps/v1
        blockOwnerDeletion: true
        controller: true
        kind: Deployment
        name: web
        uid: 94e6931b-3d4a-445d-8d8c-d4a087fd5f10
  swept 1, 1 changed
---
put: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: shop}, data: {colour: red}}
expect: |
  apply ConfigMap/shop/restart-on-config-a5b1135420: note a change of config
    data:
      config: '{"b0f019e0d47c":"null","cca90ef7bebc":"6a7b7f4aa87b539d0f0c"}'
    metadata:
      annotations:
        clusterfn.dev/last-changes: '{"config":"2026-01-01T00:00:00Z"}'
  patch Deployment/shop/web: set spec.template.metadata.annotations["example.com/config"]
    spec:
      template:
        metadata:
          annotations:
            example.com/config: "2026-01-01T00:00:00Z"
---
put: {apiVersion: v1, kind: ConfigMap, metadata: {name: extra, namespace: shop}, data: {size: large}}
expect: |
  apply ConfigMap/shop/restart-on-config-a5b1135420: note a change of config
    data:
      config: '{"b0f019e0d47c":"c56632a8b2b0c51bef34","cca90ef7bebc":"6a7b7f4aa87b539d0f0c"}'
    metadata:
      annotations:
        clusterfn.dev/last-changes: '{"config":"2026-01-01T00:00:01Z"}'
  patch Deployment/shop/web: set spec.template.metadata.annotations["example.com/config"]
    spec:
      template:
        metadata:
          annotations:
            example.com/config: "2026-01-01T00:00:01Z"
