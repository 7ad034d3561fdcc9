function: teams
for: {apiVersion: v1, kind: Namespace, selector: team=true}
children:
- {apiVersion: v1, kind: Secret, metadata: {name: login}}
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: data}
  spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
