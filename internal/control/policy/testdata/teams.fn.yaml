function: teams
maxRemovals: 2
for: {apiVersion: v1, kind: ServiceAccount, selector: team=true}
children:
- {apiVersion: v1, kind: ConfigMap, metadata: {name: "${object.metadata.name}"}, data: {k: v}}
