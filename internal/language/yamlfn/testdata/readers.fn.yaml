function: readers
for: {apiVersion: v1, kind: ServiceAccount, selector: style}
read:
  style: {apiVersion: v1, kind: ConfigMap, namespace: styles, name: "${object.metadata.labels.style}"}
  base: {apiVersion: v1, kind: ConfigMap, namespace: styles, name: "${style.data.?base}", optional: true}
  own: {apiVersion: v1, kind: ConfigMap, name: "${object.metadata.name}", optional: true}
patch:
  metadata:
    annotations:
      colour: "${own != null ? own.data.colour : base != null ? base.data.colour : style.data.colour}"
