function: janitor.fn.yaml
reason: Whatever the file says, the namespaces that the cluster and the function need stay, and so does what is marked never.
brief: true
settings:
  CLUSTERFN_DELETE_NOTICE: 0s
---
{apiVersion: v1, kind: Namespace, metadata: {name: default, labels: {expired: "true"}}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: kube-public, labels: {expired: "true"}}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: clusterfn, labels: {expired: "true"}}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: marked, labels: {expired: "true"}, annotations: {clusterfn.dev/prune: never}}}
---
deliver: ping
check:
- {apiVersion: v1, kind: Namespace, metadata: {name: default}}
- {apiVersion: v1, kind: Namespace, metadata: {name: kube-public}}
- {apiVersion: v1, kind: Namespace, metadata: {name: clusterfn}}
- {apiVersion: v1, kind: Namespace, metadata: {name: marked}}
expect: |
  warning Namespace/clusterfn Protected: Namespace/clusterfn is never deleted, since the cluster or this function needs it. Leave it out of what the function selects
  warning Namespace/default Protected: Namespace/default is never deleted, since the cluster or this function needs it. Leave it out of what the function selects
  warning Namespace/kube-public Protected: Namespace/kube-public is never deleted, since the cluster or this function needs it. Leave it out of what the function selects
  warning Namespace/marked Protected: Namespace/marked has the annotation clusterfn.dev/prune=never, so it is not removed. To let it go, remove that annotation
  swept 4, 4 held
