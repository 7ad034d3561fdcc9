function: copy-secret
reason: A copy is made, follows the original, is repaired, and goes with the namespace's label.
include: [cluster.yaml]
brief: true
---
deliver: add Namespace/shop
check: {apiVersion: v1, kind: Secret, metadata: {namespace: shop, name: regcred}, data: {user: cm9ib3Q=, token: Zmlyc3Q=}}
expect: |
  create Secret/shop/regcred: copy Secret/infra/regcred
---
# The original gets a new token, and loses a key.
edit: {apiVersion: v1, kind: Secret, metadata: {namespace: infra, name: regcred}, data: {user: null, token: c2Vjb25k}}
check: {apiVersion: v1, kind: Secret, metadata: {namespace: shop, name: regcred}, data: {user: null, token: c2Vjb25k}}
expect: |
  apply Secret/shop/regcred: copy Secret/infra/regcred
  swept 1, 1 changed
---
# Someone edits the copy. Their label may stay, but not their data.
edit: {apiVersion: v1, kind: Secret, metadata: {namespace: shop, name: regcred, labels: {team: sales}}, data: {token: bWluZQ==, extra: bWluZQ==}}
check: {apiVersion: v1, kind: Secret, metadata: {namespace: shop, name: regcred, labels: {team: sales}}, data: {token: c2Vjb25k, extra: null}}
expect: |
  apply Secret/shop/regcred: copy Secret/infra/regcred
---
delete: Secret/shop/regcred
check: {apiVersion: v1, kind: Secret, metadata: {namespace: shop, name: regcred}, data: {token: c2Vjb25k}}
expect: |
  create Secret/shop/regcred: copy Secret/infra/regcred
---
edit: {apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {example.com/pull-secret: null}}}
absent: Secret/shop/regcred
expect: |
  delete Secret/shop/regcred: remove Secret regcred, which is no longer wanted
