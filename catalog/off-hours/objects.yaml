{apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop, labels: {clusterfn.dev/off-hours: "true"}},
  spec: {replicas: 3, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: app}]}}}}
