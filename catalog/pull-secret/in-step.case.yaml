# https://github.com/titansoft-pte-ltd/imagepullsecret-patcher/issues/17
# https://github.com/upmc-enterprises/registry-creds/pull/11
function: pull-secret.fn.yaml
brief: true
reason: The copy follows a rotation. An account keeps its own entries, also when the label is removed.
settings: {CLUSTERFN_WATCH_NAMESPACES: shop} # A sweep would also count the accounts of a real server.
include: [objects.yaml]
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: builder, namespace: shop}}
---
deliver: ping
check:
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: default, namespace: shop}, imagePullSecrets: [{name: own}, {name: regcred}]}
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: builder, namespace: shop}, imagePullSecrets: null}
expect: |
  create Secret/shop/regcred: write Secret/shop/regcred
  patch ServiceAccount/shop/default: set imagePullSecrets, set metadata.annotations["clusterfn.dev/pull-secret"]
  swept 3, 2 changed
---
edit: {apiVersion: v1, kind: Secret, metadata: {name: regcred, namespace: clusterfn}, data: {.dockerconfigjson: e30=}}
check: {apiVersion: v1, kind: Secret, metadata: {name: regcred, namespace: shop}, data: {.dockerconfigjson: e30=}}
expect: |
  apply Secret/shop/regcred: write Secret/shop/regcred
  swept 3, 1 changed
  swept 3
---
edit: {apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {clusterfn.dev/pull-secret: null}}}
check: {apiVersion: v1, kind: ServiceAccount, metadata: {name: default, namespace: shop, annotations: {clusterfn.dev/pull-secret: null}}, imagePullSecrets: [{name: own}]}
absent: Secret/shop/regcred
expect: |
  delete Secret/shop/regcred: remove Secret regcred, which is no longer wanted
  patch ServiceAccount/shop/default: set imagePullSecrets, remove metadata.annotations["clusterfn.dev/pull-secret"]
