function: pull-secret.fn.yaml
brief: true
reason: With adopt, another tool's copy is taken over in place, and an entry that is there is not doubled.
settings: {CLUSTERFN_PARAM_ADOPT: "true", CLUSTERFN_PARAM_ACCOUNTS: builder}
include: [objects.yaml]
---
{apiVersion: v1, kind: Secret, metadata: {name: regcred, namespace: shop}, type: kubernetes.io/dockerconfigjson, data: {.dockerconfigjson: e30=}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: builder, namespace: shop}, imagePullSecrets: [{name: regcred}]}
---
deliver: add Namespace/shop
check:
- {apiVersion: v1, kind: Secret, metadata: {name: regcred, namespace: shop, labels: {clusterfn.dev/function: pull-secret}}, data: {.dockerconfigjson: eyJhdXRocyI6e319}}
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: builder, namespace: shop}, imagePullSecrets: [{name: regcred}]}
expect: |
  apply Secret/shop/regcred: take over Secret/shop/regcred, which something else has made
