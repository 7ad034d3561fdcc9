# Whoever may label a namespace gets this Secret.
function: copy-pull-secret
summary: Gives each labelled namespace the registry's pull Secret
for: {apiVersion: v1, kind: Namespace, selector: example.com/pull-secret=true}
when: ${object.metadata.name != 'infra'}
read:
  source: {apiVersion: v1, kind: Secret, namespace: infra, name: regcred}
children:
- apiVersion: v1
  kind: Secret
  metadata: {name: regcred}
  type: ${source.type}
  data: ${source.data}
