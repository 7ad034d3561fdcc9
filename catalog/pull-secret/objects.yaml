{apiVersion: v1, kind: Namespace, metadata: {name: clusterfn}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {clusterfn.dev/pull-secret: "true"}}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: default, namespace: shop}, imagePullSecrets: [{name: own}]}
---
apiVersion: v1
kind: Secret
metadata: {name: regcred, namespace: clusterfn, labels: {clusterfn.dev/pull-secret: "true"}}
type: kubernetes.io/dockerconfigjson
data: {.dockerconfigjson: eyJhdXRocyI6e319}
