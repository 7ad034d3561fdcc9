{apiVersion: v1, kind: Namespace, metadata: {name: clusterfn}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {tier: web}}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: team-a}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: my-team-a}}
---
apiVersion: v1
kind: Secret
metadata:
  name: login
  namespace: clusterfn
  labels: {clusterfn.dev/mirror: "true"}
  annotations: {clusterfn.dev/mirror-to: "shop, team-*"}
type: Opaque
data: {user: cm9ib3Q=, token: b2xk}
