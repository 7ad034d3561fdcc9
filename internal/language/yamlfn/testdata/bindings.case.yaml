function: bindings.fn.yaml
reason: The derived role may bind the role that a child names, though it has none of that role's rights.
brief: true
---
{apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {owners: sellers}}}
---
deliver: ping
expect: |
  create RoleBinding/shop/owners: write RoleBinding/shop/owners
  swept 1, 1 changed
---
edit: {apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {owners: buyers}}}
expect: |
  apply RoleBinding/shop/owners: write RoleBinding/shop/owners
