function: restart-on-config.fn.yaml
reason: A ConfigMap that is deleted restarts nothing, since new pods could not start. Made again, it restarts only if it differs.
include: [objects.yaml]
brief: true
---
deliver: ping
expect: |
  create ConfigMap/shop/restart-on-config-a5b1135420: note the values that it looks for changes in
  swept 1, 1 changed
---
delete: ConfigMap/shop/settings
check: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop}, spec: {template: {metadata: {annotations: null}}}}
---
put: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: shop}, data: {colour: blue}}
check: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop}, spec: {template: {metadata: {annotations: null}}}}
---
delete: ConfigMap/shop/settings
---
put: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: shop}, data: {colour: red}}
expect: |
  apply ConfigMap/shop/restart-on-config-a5b1135420: note a change of config
  patch Deployment/shop/web: set spec.template.metadata.annotations["example.com/config"]
