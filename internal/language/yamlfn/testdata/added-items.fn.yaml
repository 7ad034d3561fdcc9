function: added-items
for: {apiVersion: v1, kind: Namespace, selector: added-items}
children:
- {apiVersion: example.com/v1, kind: Gate, metadata: {name: deny}, spec: {allow: []}}
