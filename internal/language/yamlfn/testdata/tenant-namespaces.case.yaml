function: tenant-namespaces.fn.yaml
reason: A tenant may be able to label its Namespace, but not to rename it.
brief: true
---
{apiVersion: v1, kind: Namespace, metadata: {name: mine-records}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: mine, labels: {records: mine}}}
---
deliver: ping
expect: |
  create ConfigMap/mine-records/by-name: write ConfigMap/mine-records/by-name
  create ConfigMap/mine/by-label: write ConfigMap/mine/by-label
  swept 1, 1 changed
---
edit: {apiVersion: v1, kind: Namespace, metadata: {name: mine, labels: {records: default}}}
absent: ConfigMap/default/by-label
expect: |
  warning Namespace/mine CrossNamespace: children[1].metadata.namespace: "default" is another namespace than the object's, and whoever may edit the object can choose it. Nothing is changed. Correct the object, or list that namespace in the function's crossNamespaces
