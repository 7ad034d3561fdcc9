function: loops.fn.yaml
reason: A loop's children follow its items. One that fails is left, one name for two holds all, and no items meet the brake.
settings: {CLUSTERFN_PARAM_SUFFIX: sa}
brief: true
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: list, namespace: shop, labels: {loops: ""}}, data: {a: "1", b: "2", c: skip}}
---
deliver: ping
check:
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: b-sa, namespace: shop, annotations: {twice: "4"}}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: list, namespace: shop, annotations: {made: "2"}}}
absent: [ServiceAccount/shop/c-sa, Secret/shop/last]
expect: |
  patch ConfigMap/shop/list: set metadata.annotations.made
  create ServiceAccount/shop/a-sa: write ServiceAccount/shop/a-sa
  create ServiceAccount/shop/b-sa: write ServiceAccount/shop/b-sa
  patch ConfigMap/shop/list: set metadata.annotations.made
  swept 1, 1 changed
---
edit: {apiVersion: v1, kind: ConfigMap, metadata: {name: list, namespace: shop}, data: {c: "3", d: "4"}}
check: {apiVersion: v1, kind: Secret, metadata: {name: last, namespace: shop}}
expect: |
  create ServiceAccount/shop/c-sa: write ServiceAccount/shop/c-sa
  create ServiceAccount/shop/d-sa: write ServiceAccount/shop/d-sa
  patch ConfigMap/shop/list: set metadata.annotations.made
  create Secret/shop/last: write Secret/shop/last
---
edit: {apiVersion: v1, kind: ConfigMap, metadata: {name: list, namespace: shop}, data: {a: one, b: "5", d: null}}
check:
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: a-sa, namespace: shop, annotations: {twice: "2"}}}
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: b-sa, namespace: shop, annotations: {twice: "10"}}}
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: d-sa, namespace: shop}}
expect: |
  apply ServiceAccount/shop/b-sa: write ServiceAccount/shop/b-sa
  warning ConfigMap/shop/list ExpressionFailed: children[0].metadata.annotations.twice: ${string(int(entry.value) * 2)} fails: type conversion error from 'string' to 'int'. What needs that is left as it is, and nothing is pruned or patched. The other children are kept. Correct the object, or the function
---
edit: {apiVersion: v1, kind: ConfigMap, metadata: {name: list, namespace: shop}, data: {a: "1", A: "1", b: "6"}}
check: {apiVersion: v1, kind: ServiceAccount, metadata: {name: b-sa, namespace: shop, annotations: {twice: "10"}}}
expect: |
  warning ConfigMap/shop/list ExpressionFailed: children[0]: an earlier child is ServiceAccount/shop/a-sa too; give each a name of its own. Nothing is changed. Correct the object, or the function
---
edit: {apiVersion: v1, kind: ConfigMap, metadata: {name: list, namespace: shop}, data: null}
check:
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: a-sa, namespace: shop}}
- {apiVersion: v1, kind: Secret, metadata: {name: last, namespace: shop}}
expect: |
  patch ConfigMap/shop/list: set metadata.annotations.made
  warning ConfigMap/shop/list Braked: ServiceAccount/shop/a-sa is not removed, since more removals were due than the limit of 2 in ten minutes. If that is a mistake, correct it. If not, run clusterfn approve loops
