function: tenants
for: {apiVersion: v1, kind: ServiceAccount, selector: fetch}
crossNamespaces: [shared]
let: {records: records}
read:
  wishes: {apiVersion: v1, kind: ConfigMap, name: wishes, optional: true}
  source: {apiVersion: v1, kind: Secret, namespace: "${object.metadata.annotations.from}", name: login}
children:
- apiVersion: v1
  kind: Secret
  metadata: {name: "${object.metadata.name}", namespace: "${wishes != null ? wishes.data.to : object.metadata.namespace}"}
  data: ${source.data}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: "${object.metadata.name}", namespace: "${records}"}}
