function: vault
for: {apiVersion: v1, kind: ServiceAccount, selector: stage=staging}
children:
- {apiVersion: v1, kind: Secret, metadata: {name: "${object.metadata.name}"}}
- {apiVersion: v1, kind: Secret, metadata: {name: "${object.metadata.name}", namespace: default}}
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: "${object.metadata.name}"}
  spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
