function: vault
for: {apiVersion: v1, kind: ServiceAccount, namespaces: [guests], selector: stage}
children:
- {apiVersion: v1, kind: Secret, metadata: {name: "${object.metadata.name}"}}
- {apiVersion: v1, kind: Secret, metadata: {name: "${object.metadata.name}", namespace: default}}
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: "${object.metadata.name}"}
  spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
