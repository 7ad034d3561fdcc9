function: access
for: {apiVersion: v1, kind: ServiceAccount, selector: team=true}
let:
  asked: ${object.metadata.annotations}
children:
- apiVersion: v1
  kind: Secret
  metadata: {name: "${object.metadata.name}", annotations: {clusterfn.dev/prune: "${asked.?prune}"}}
  type: ${asked.?type.orValue('Opaque')}
  immutable: ${has(asked.sealed)}
  stringData: {username: "${asked.?user.orValue('robot')}"}
