# https://github.com/titansoft-pte-ltd/imagepullsecret-patcher/issues/25
function: pull-secret.fn.yaml
brief: true
reason: With *, a new account gets the entry, and so does one that a sync replaces. A deleted copy comes back.
settings: {CLUSTERFN_PARAM_ACCOUNTS: "*"}
include: [objects.yaml]
---
deliver: add Namespace/shop
expect: |
  create Secret/shop/regcred: write Secret/shop/regcred
  patch ServiceAccount/shop/default: set imagePullSecrets, set metadata.annotations["clusterfn.dev/pull-secret"]
---
put: {apiVersion: v1, kind: ServiceAccount, metadata: {name: ingress, namespace: shop}}
check: {apiVersion: v1, kind: ServiceAccount, metadata: {name: ingress, namespace: shop}, imagePullSecrets: [{name: regcred}]}
expect: |
  patch ServiceAccount/shop/ingress: set imagePullSecrets, set metadata.annotations["clusterfn.dev/pull-secret"]
---
put: {apiVersion: v1, kind: ServiceAccount, metadata: {name: default, namespace: shop}}
check: {apiVersion: v1, kind: ServiceAccount, metadata: {name: default, namespace: shop}, imagePullSecrets: [{name: regcred}]}
expect: |
  patch ServiceAccount/shop/default: set imagePullSecrets, set metadata.annotations["clusterfn.dev/pull-secret"]
---
delete: Secret/shop/regcred
check:
- {apiVersion: v1, kind: Secret, metadata: {name: regcred, namespace: shop}}
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: ingress, namespace: shop}, imagePullSecrets: [{name: regcred}]}
expect: |
  create Secret/shop/regcred: write Secret/shop/regcred
