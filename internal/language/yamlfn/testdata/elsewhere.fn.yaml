function: elsewhere
for: {apiVersion: v1, kind: ConfigMap, selector: publish}
when: ${object.metadata.labels.publish != 'no'}
hold:
- {if: "${'frozen' in object.metadata.annotations}", reason: Frozen, message: "It is frozen by ${object.metadata.annotations.frozen}"}
children:
- apiVersion: v1
  kind: ConfigMap
  metadata: {name: "${object.metadata.namespace}-${object.metadata.name}", namespace: public, labels: {from: "${object.metadata.namespace}", none: null}}
  data: ${object.data}
