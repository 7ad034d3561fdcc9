function: expire-namespaces.fn.yaml
reason: A value that cannot be read, or a label on a namespace that the cluster needs, deletes nothing, and holds up no other.
brief: true
---
{apiVersion: v1, kind: Namespace, metadata: {name: no-unit, labels: {example.com/ttl: "30"}}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: capital, labels: {example.com/ttl: "1M"}}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: empty, labels: {example.com/ttl: ""}}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: no-such-day, labels: {example.com/ttl: "2025-02-30"}}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: kube-system, labels: {example.com/ttl: "1s"}}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: old, labels: {example.com/ttl: "2025-12-31"}}}
---
deliver: ping
expect: |
  warning Namespace/capital BadTimeToLive: example.com/ttl is "1M", so nothing is deleted. Write 90m, 12h, 7d, 2w, a date such as 2030-01-31, or forever
  warning Namespace/empty BadTimeToLive: example.com/ttl is "", so nothing is deleted. Write 90m, 12h, 7d, 2w, a date such as 2030-01-31, or forever
  warning Namespace/kube-system SystemNamespace: The cluster needs this namespace, so it never expires. Remove the label example.com/ttl
  warning Namespace/no-such-day ExpressionFailed: delete.at: ${isDate ? timestamp(ttl + 'T00:00:00Z') : timestamp(object.metadata.creationTimestamp) + duration(string(seconds) + 's')} fails: type conversion error from 'string' to 'google.protobuf.Timestamp'. Nothing is changed. Correct the object, or the function
  warning Namespace/no-unit BadTimeToLive: example.com/ttl is "30", so nothing is deleted. Write 90m, 12h, 7d, 2w, a date such as 2030-01-31, or forever
  patch Namespace/old: give notice of its deletion
  warning Namespace/old DeletionNotice: expire-namespaces deletes this Namespace at 2026-01-01T01:00:00Z. To keep it, undo what made it due, or run kubectl annotate namespaces/old clusterfn.dev/prune=never
  Namespace/old waits for its notice to end
  swept 6, 1 changed, 5 held, 1 waiting
---
advance: 1h
absent: Namespace/old
expect: |
  delete Namespace/old: delete it, since its time was up at 2025-12-31T00:00:00Z
