function: unset-time.fn.yaml
reason: A time that was never set deletes nothing, even with a time to live added to it.
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: go, namespace: default, labels: {expires: "yes"}}, data: {finished: "0001-01-01T00:00:00Z"}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: unix, namespace: default, labels: {expires: "yes"}}, data: {finished: "1970-01-01T00:00:00Z"}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: real, namespace: default, labels: {expires: "yes"}}, data: {finished: "2001-01-01T00:00:00Z"}}
---
deliver: ping
absent: ConfigMap/default/real
expect: |
  warning ConfigMap/default/go ExpressionFailed: delete.at: "0001-01-02T00:00:00Z" comes from a time that was never set; give null for that, or the object's creationTimestamp to delete it at once. Nothing is changed. Correct the object, or the function
  warning ConfigMap/default/unix ExpressionFailed: delete.at: "1970-01-02T00:00:00Z" comes from a time that was never set; give null for that, or the object's creationTimestamp to delete it at once. Nothing is changed. Correct the object, or the function
  delete ConfigMap/default/real: delete it, since its time was up at 2001-01-02T00:00:00Z
  swept 3, 1 changed, 2 held
