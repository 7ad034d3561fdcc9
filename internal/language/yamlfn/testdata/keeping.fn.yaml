function: keeping
for: {apiVersion: v1, kind: Namespace, selector: keeping, onlyNew: true}
children:
- {keep: once, apiVersion: v1, kind: ConfigMap, metadata: {name: theirs}, data: {a: first}}
- {adopt: true, apiVersion: v1, kind: ConfigMap, metadata: {name: taken}, data: {a: ours}}
- {adopt: true, apiVersion: v1, kind: ConfigMap, metadata: {name: controlled}, data: {a: ours}}
- {adopt: true, apiVersion: v1, kind: Secret, metadata: {name: other-type}, type: Opaque}
- exact: [spec]
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata: {name: deny}
  spec: {podSelector: {}, policyTypes: [Ingress]}
