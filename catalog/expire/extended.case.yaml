# https://github.com/TwiN/k8s-ttl-controller/issues/96
function: expire.fn.yaml
brief: true
reason: A longer time withdraws a notice. A controller's Job and a system namespace stay, whatever their labels say.
---
{apiVersion: v1, kind: Namespace, metadata: {name: review, labels: {clusterfn.dev/expire: 2h}}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: kube-extras, labels: {clusterfn.dev/expire: 2h}}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: report-1, namespace: shop, labels: {clusterfn.dev/expire: 1m},
  ownerReferences: [{apiVersion: batch/v1, kind: CronJob, name: report, uid: report, controller: true}]},
  spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: app}]}}}}
---
deliver: ping
expect: |
  warning Namespace/kube-extras Protected: Namespace/kube-extras is never deleted, since the cluster or this function needs it. Leave it out of what the function selects
  Namespace/review waits for its time to be deleted
  swept 3, 1 held, 1 waiting
---
advance: 90m
expect: |
  patch Namespace/review: give notice of its deletion
  warning Namespace/review DeletionNotice: expire deletes this Namespace at 2026-01-01T02:00:00Z. To keep it, undo what made it due, or run kubectl annotate namespaces/review clusterfn.dev/prune=never
  Namespace/review waits for its notice to end
---
edit: {apiVersion: v1, kind: Namespace, metadata: {name: review, labels: {clusterfn.dev/expire: 1w}}}
expect: |
  patch Namespace/review: withdraw the notice of its deletion
  Namespace/review waits for its time to be deleted
---
advance: 24h
---
deliver: ping
check:
- {apiVersion: v1, kind: Namespace, metadata: {name: review, annotations: {clusterfn.dev/delete-after: null}}}
- {apiVersion: v1, kind: Namespace, metadata: {name: kube-extras}}
- {apiVersion: batch/v1, kind: Job, metadata: {name: report-1, namespace: shop}}
expect: |
  swept 3, 1 held, 1 waiting
