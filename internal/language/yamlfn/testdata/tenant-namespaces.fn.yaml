function: tenant-namespaces
for: {apiVersion: v1, kind: Namespace, selector: records}
children:
- {apiVersion: v1, kind: ConfigMap, metadata: {name: by-name, namespace: "${object.metadata.name}-records"}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: by-label, namespace: "${object.metadata.labels.records}"}}
