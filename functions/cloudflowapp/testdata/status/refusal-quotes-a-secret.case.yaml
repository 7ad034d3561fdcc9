function: cloudflow-app
reason: A refusal that repeats values from a pod config is quoted without them, even if only an earlier ReplicaSet still has them.
include: [../objects/running.yaml]
brief: true
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: shop-cart-5d8b, labels: {app.kubernetes.io/name: shop-cart}}
spec:
  replicas: 0
  selector: {matchLabels: {app.kubernetes.io/name: shop-cart}}
  template:
    metadata: {labels: {app.kubernetes.io/name: shop-cart}}
    spec:
      containers:
      - name: shop-cart
        image: shop:1
        env: [{name: PASSWORD, value: 'hunter"2'}, {name: DEBUG, value: "true"}, {name: MODE, value: den}]
        resources: {requests: {cpu: 100m, memory: 2Gi}}
---
edit:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: shop-cart}
  status:
    conditions:
    - {type: ReplicaFailure, status: "True", reason: FailedCreate, message: 'denied: PASSWORD is hunter"2, or "hunter\"2"; DEBUG is true; cpu=100m,memory=2Gi'}
expect: |
  patch-status CloudflowApplication/default/shop: report the application as Error
  warning CloudflowApplication/default/shop PodsNotCreated: Streamlet cart: Kubernetes cannot create the pods: denied: PASSWORD is (concealed), or "(concealed)"; DEBUG is true; cpu=100m,memory=(concealed); remove that cause, and it tries again by itself
