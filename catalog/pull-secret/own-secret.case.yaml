function: pull-secret.fn.yaml
brief: true
reason: An install leaves a team's own Secret of that name, and the entry that the team wrote for it.
include: [objects.yaml]
---
{apiVersion: v1, kind: Secret, metadata: {name: regcred, namespace: shop}, type: kubernetes.io/dockerconfigjson, data: {.dockerconfigjson: e30=}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: builder, namespace: shop}, imagePullSecrets: [{name: regcred}]}
---
deliver: add Namespace/shop
check: {apiVersion: v1, kind: ServiceAccount, metadata: {name: default, namespace: shop}, imagePullSecrets: [{name: own}]}
expect: |
  warning Namespace/shop ChildNotOurs: Secret shop/regcred exists and was not made for this Namespace, so it is left as it is. Delete it, and the wanted one is made
---
edit: {apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {clusterfn.dev/pull-secret: null}}}
check:
- {apiVersion: v1, kind: Secret, metadata: {name: regcred, namespace: shop}, data: {.dockerconfigjson: e30=}}
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: builder, namespace: shop}, imagePullSecrets: [{name: regcred}]}
