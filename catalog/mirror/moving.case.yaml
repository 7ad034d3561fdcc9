# https://github.com/emberstack/kubernetes-reflector/issues/443
# https://github.com/emberstack/kubernetes-reflector/issues/238
function: mirror.fn.yaml
brief: true
reason: An install leaves Secrets of the same name alone. When asked, it takes over in place those that are in targets.
include: [objects.yaml]
---
{apiVersion: v1, kind: Secret, metadata: {name: login, namespace: shop, annotations: {reflector.v1.k8s.emberstack.com/reflects: clusterfn/login}},
  type: Opaque, data: {token: c3RhbGU=}}
---
{apiVersion: v1, kind: Secret, metadata: {name: login, namespace: my-team-a}, type: Opaque, data: {token: bWluZQ==}}
---
deliver: ping
check: {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: shop}, data: {token: c3RhbGU=}}
expect: |
  create Secret/team-a/login: write Secret/team-a/login
  warning Secret/clusterfn/login ChildNotOurs: Secret shop/login exists and was not made for this Secret, so it is left as it is. Delete it, and the wanted one is made
  swept 1, 1 changed, 1 held
---
edit: {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: clusterfn, annotations: {clusterfn.dev/mirror-adopt: "true"}}}
check: {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: shop, labels: {clusterfn.dev/function: mirror}}, data: {token: b2xk}}
expect: |
  apply Secret/shop/login: take over Secret/shop/login, which something else has made
  swept 1
---
edit: {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: clusterfn, annotations: {clusterfn.dev/mirror-adopt: null}}, data: {token: bmV3}}
check:
- {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: shop}, data: {token: bmV3}}
- {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: my-team-a}, data: {token: bWluZQ==}}
expect: |
  apply Secret/shop/login: write Secret/shop/login
  apply Secret/team-a/login: write Secret/team-a/login
  swept 1
