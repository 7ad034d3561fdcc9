function: two-sources
for: {apiVersion: v1, kind: Namespace, selector: certs}
read:
  old: {apiVersion: v1, kind: Secret, namespace: infra, name: old-cert}
  web: {apiVersion: v1, kind: Secret, namespace: infra, name: web-cert}
  approval: {apiVersion: v1, kind: ConfigMap, name: approval}
children:
- {apiVersion: v1, kind: Secret, metadata: {name: old-cert}, data: "${old.data}"}
- {apiVersion: v1, kind: Secret, metadata: {name: web-cert}, data: "${web.data}"}
