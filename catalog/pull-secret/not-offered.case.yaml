function: pull-secret.fn.yaml
brief: true
reason: A tenant's label gets nothing that the source's owner has not offered. A missing source takes no copy away.
settings: {CLUSTERFN_WATCH_NAMESPACES: "shop,tenant"} # A sweep would also count the accounts of a real server.
include: [objects.yaml]
---
deliver: ping
expect: |
  create Secret/shop/regcred: write Secret/shop/regcred
  patch ServiceAccount/shop/default: set imagePullSecrets, set metadata.annotations["clusterfn.dev/pull-secret"]
  swept 2, 2 changed
---
edit: {apiVersion: v1, kind: Secret, metadata: {name: regcred, namespace: clusterfn, labels: {clusterfn.dev/pull-secret: null}}, data: {.dockerconfigjson: e30=}}
check: {apiVersion: v1, kind: Secret, metadata: {name: regcred, namespace: shop}, data: {.dockerconfigjson: eyJhdXRocyI6e319}}
expect: |
  warning Namespace/shop NotOffered: Create the Secret clusterfn/regcred, with the label clusterfn.dev/pull-secret=true
  swept 2, 1 held
  swept 2, 1 held
---
put: {apiVersion: v1, kind: Namespace, metadata: {name: tenant, labels: {clusterfn.dev/pull-secret: "true"}}}
absent: Secret/tenant/regcred
expect: |
  warning Namespace/tenant NotOffered: Create the Secret clusterfn/regcred, with the label clusterfn.dev/pull-secret=true
---
delete: Secret/clusterfn/regcred
check:
- {apiVersion: v1, kind: Secret, metadata: {name: regcred, namespace: shop}}
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: default, namespace: shop}, imagePullSecrets: [{name: own}, {name: regcred}]}
expect: |
  swept 3, 2 held
  swept 3, 2 held
