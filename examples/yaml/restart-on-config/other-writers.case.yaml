function: restart-on-config.fn.yaml
reason: A change that no event told of, and one that meets another writer, each restart once. A rollout to a new ConfigMap needs no second.
include: [objects.yaml]
brief: true
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: settings-v2, namespace: shop}, data: {colour: green}}
---
deliver: ping
expect: |
  create ConfigMap/shop/restart-on-config-a5b1135420: note the values that it looks for changes in
  swept 1, 1 changed
---
put: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: shop}, data: {colour: red}}
lost: true
---
deliver: ping
expect: |
  apply ConfigMap/shop/restart-on-config-a5b1135420: note a change of config
  patch Deployment/shop/web: set spec.template.metadata.annotations["example.com/config"]
  swept 1, 1 changed
---
before: patch Deployment/shop/web
edit: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop}, spec: {replicas: 3}}
---
put: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: shop}, data: {colour: black}}
expect: |
  apply ConfigMap/shop/restart-on-config-a5b1135420: note a change of config
  conflict: patch Deployment/shop/web
  patch Deployment/shop/web: set spec.template.metadata.annotations["example.com/config"]
---
edit: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop}, spec: {template: {spec: {volumes: [{name: config, configMap: {name: settings-v2}}]}}}}
expect: |
  apply ConfigMap/shop/restart-on-config-a5b1135420: note the values that it looks for changes in
