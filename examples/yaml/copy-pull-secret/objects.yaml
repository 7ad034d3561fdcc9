{apiVersion: v1, kind: Namespace, metadata: {name: infra}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: team-a, labels: {example.com/pull-secret: "true"}}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: team-b}}
---
{apiVersion: v1, kind: Secret, metadata: {name: regcred, namespace: infra}, type: Opaque, data: {user: cm9ib3Q=, token: b2xk}}
