function: selectors
for: {apiVersion: v1, kind: ServiceAccount, selector: {matchExpressions: [{key: counted, operator: Exists}]}}
read:
  mine: {apiVersion: v1, kind: ConfigMap, selector: "team=${object.metadata.annotations.team}"}
  common: {apiVersion: v1, kind: ConfigMap, namespace: shared, selector: common}
patch:
  metadata:
    annotations:
      sees: ${(mine + common).map(c, c.metadata.name).join(' ')}
