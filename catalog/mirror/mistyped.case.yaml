# https://github.com/mittwald/kubernetes-replicator/issues/306
function: mirror.fn.yaml
brief: true
reason: Curly quotes, an empty selector and a misspelt annotation neither delete a copy nor hand out another.
include: [objects.yaml]
---
deliver: ping
expect: |
  create Secret/shop/login: write Secret/shop/login
  create Secret/team-a/login: write Secret/team-a/login
  swept 1, 1 changed
---
edit: {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: clusterfn, annotations: {clusterfn.dev/mirror-to: "”shop,team-a”"}}}
check: {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: shop}}
expect: |
  warning Secret/clusterfn/login BadTargets: Name namespaces in the annotation clusterfn.dev/mirror-to, with commas and *, as in shop,team-*
  swept 1, 1 held
---
edit: {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: clusterfn, annotations: {clusterfn.dev/mirror-to: null, clusterfn.dev/mirror-to-labels: ""}}}
absent: Secret/my-team-a/login
expect: |
  warning Secret/clusterfn/login BadAnnotation: An annotation is empty or misspelt. There are clusterfn.dev/mirror-to, mirror-to-labels and mirror-adopt
  swept 1, 1 held
---
edit: {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: clusterfn,
  annotations: {clusterfn.dev/mirror-to: "*", clusterfn.dev/mirror-to-labels: null, clusterfn.dev/mirror-to-label: tier=web}}}
absent: Secret/my-team-a/login
expect: |
  swept 1, 1 held
---
edit: {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: clusterfn, annotations: {clusterfn.dev/mirror-to-label: null, clusterfn.dev/mirror-to-labels: tier=web}}}
check: {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: shop}}
absent: [Secret/my-team-a/login, Secret/team-a/login]
expect: |
  delete Secret/team-a/login: remove Secret login, which is no longer wanted
  swept 1
  swept 1
