function: restart-on-config.fn.yaml
reason: An install restarts nothing, nor does a change to a ConfigMap's labels alone. A change to its data restarts once.
include: [objects.yaml]
---
deliver: ping
check: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop}, spec: {template: {metadata: {annotations: null}}}}
expect: |
  create ConfigMap/shop/restart-on-config-a5b1135420: note the values that it looks for changes in
    apiVersion: v1
    data:
      config: '{"cca90ef7bebc":"0432367cd6bedd01c3ef"}'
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
put: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: shop, labels: {team: shop}}, data: {colour: blue}}
check: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop}, spec: {template: {metadata: {annotations: null}}}}
---
put: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: shop}, data: {colour: red}}
expect: |
  apply ConfigMap/shop/restart-on-config-a5b1135420: note a change of config
    data:
      config: '{"cca90ef7bebc":"6a7b7f4aa87b539d0f0c"}'
    metadata:
      annotations:
        clusterfn.dev/last-changes: '{"config":"2026-01-01T00:00:00Z"}'
  patch Deployment/shop/web: set spec.template.metadata.annotations["example.com/config"]
    spec:
      template:
        metadata:
          annotations:
            example.com/config: "2026-01-01T00:00:00Z"
