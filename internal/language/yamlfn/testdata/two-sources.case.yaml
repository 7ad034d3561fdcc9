# After https://github.com/kyverno/kyverno/issues/9654
function: two-sources.fn.yaml
reason: One missing source does not stop the renewal of another copy. A missing object that no child is made from stops all.
brief: true
---
{apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {certs: ""}}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: approval, namespace: shop}}
---
{apiVersion: v1, kind: Secret, metadata: {name: old-cert, namespace: infra}, data: {crt: b25l}}
---
{apiVersion: v1, kind: Secret, metadata: {name: web-cert, namespace: infra}, data: {crt: b25l}}
---
deliver: ping
expect: |
  create Secret/shop/old-cert: write Secret/shop/old-cert
  create Secret/shop/web-cert: write Secret/shop/web-cert
  swept 1, 1 changed
---
delete: Secret/infra/old-cert
expect: |
  warning Namespace/shop InputMissing: Secret/infra/old-cert does not exist. What needs that is left as it is, and nothing is pruned or patched. The other children are kept. Create it, or change the function
  Namespace/shop waits for Secret/infra/old-cert to exist
  swept 1, 1 held, 1 waiting
  swept 1, 1 held, 1 waiting
---
edit: {apiVersion: v1, kind: Secret, metadata: {name: web-cert, namespace: infra}, data: {crt: dHdv}}
check:
- {apiVersion: v1, kind: Secret, metadata: {name: web-cert, namespace: shop}, data: {crt: dHdv}}
- {apiVersion: v1, kind: Secret, metadata: {name: old-cert, namespace: shop}, data: {crt: b25l}}
expect: |
  apply Secret/shop/web-cert: write Secret/shop/web-cert
  swept 1, 1 changed, 1 held, 1 waiting
  swept 1, 1 held, 1 waiting
---
delete: ConfigMap/shop/approval
expect: |
  Namespace/shop waits for ConfigMap/shop/approval to exist
---
edit: {apiVersion: v1, kind: Secret, metadata: {name: web-cert, namespace: infra}, data: {crt: c2l4}}
check: {apiVersion: v1, kind: Secret, metadata: {name: web-cert, namespace: shop}, data: {crt: dHdv}}
expect: |
  swept 1, 1 waiting
  swept 1, 1 waiting
