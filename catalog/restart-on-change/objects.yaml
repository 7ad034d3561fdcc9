{apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: shop}, data: {colour: blue}}
---
{apiVersion: v1, kind: Secret, metadata: {name: login, namespace: shop}, type: Opaque, data: {token: b2xk, unused: b2xk}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop, labels: {clusterfn.dev/restart-on-change: "true"}}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
      - name: app
        image: app
        env: [{name: TOKEN, valueFrom: {secretKeyRef: {name: login, key: token, optional: true}}}]
      volumes: [{name: config, configMap: {name: settings}}]
