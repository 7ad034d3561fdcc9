apiVersion: v1
kind: Namespace
metadata: {name: infra}
---
apiVersion: v1
kind: Secret
metadata: {namespace: infra, name: regcred}
stringData: {user: robot, token: first}
---
apiVersion: v1
kind: Namespace
metadata: {name: shop, labels: {example.com/pull-secret: "true"}}
