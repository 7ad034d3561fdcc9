function: restart-on-config.fn.yaml
reason: A ConfigMap counts however a pod uses it. Its change restarts each labelled Deployment that does, and no other.
include: [objects.yaml]
brief: true
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: other, namespace: shop}, data: {size: large}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: projected, namespace: shop, labels: {example.com/restart-on-config: "true"}}
spec:
  selector: {matchLabels: {app: projected}}
  template:
    metadata: {labels: {app: projected}}
    spec:
      containers: [{name: app, image: app}]
      volumes: [{name: all, projected: {sources: [{secret: {name: keys}}, {configMap: {name: settings}}]}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: env-from, namespace: shop, labels: {example.com/restart-on-config: "true"}}
spec:
  selector: {matchLabels: {app: env-from}}
  template:
    metadata: {labels: {app: env-from}}
    spec:
      containers: [{name: app, image: app, envFrom: [{secretRef: {name: keys}}, {configMapRef: {name: settings}}]}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: init, namespace: shop, labels: {example.com/restart-on-config: "true"}}
spec:
  selector: {matchLabels: {app: init}}
  template:
    metadata: {labels: {app: init}}
    spec:
      containers: [{name: app, image: app}]
      initContainers:
      - {name: init, image: app, env: [{name: A, value: a}, {name: B, valueFrom: {configMapKeyRef: {name: settings, key: colour}}}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: bystander, namespace: shop, labels: {example.com/restart-on-config: "true"}}
spec:
  selector: {matchLabels: {app: bystander}}
  template:
    metadata: {labels: {app: bystander}}
    spec:
      containers: [{name: app, image: app}]
      volumes: [{name: config, configMap: {name: other}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: unlabelled, namespace: shop}
spec:
  selector: {matchLabels: {app: unlabelled}}
  template:
    metadata: {labels: {app: unlabelled}}
    spec:
      containers: [{name: app, image: app}]
      volumes: [{name: config, configMap: {name: settings}}]
---
deliver: ping
expect: |
  create ConfigMap/shop/restart-on-config-a253c325e0: note the values that it looks for changes in
  create ConfigMap/shop/restart-on-config-4f1789e485: note the values that it looks for changes in
  create ConfigMap/shop/restart-on-config-13f62e5871: note the values that it looks for changes in
  create ConfigMap/shop/restart-on-config-0b745999ea: note the values that it looks for changes in
  create ConfigMap/shop/restart-on-config-a5b1135420: note the values that it looks for changes in
  swept 5, 5 changed
---
put: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: shop}, data: {colour: red}}
check: {apiVersion: apps/v1, kind: Deployment, metadata: {name: bystander, namespace: shop}, spec: {template: {metadata: {annotations: null}}}}
expect: |
  apply ConfigMap/shop/restart-on-config-4f1789e485: note a change of config
  patch Deployment/shop/env-from: set spec.template.metadata.annotations["example.com/config"]
  apply ConfigMap/shop/restart-on-config-13f62e5871: note a change of config
  patch Deployment/shop/init: set spec.template.metadata.annotations["example.com/config"]
  apply ConfigMap/shop/restart-on-config-0b745999ea: note a change of config
  patch Deployment/shop/projected: set spec.template.metadata.annotations["example.com/config"]
  apply ConfigMap/shop/restart-on-config-a5b1135420: note a change of config
  patch Deployment/shop/web: set spec.template.metadata.annotations["example.com/config"]
