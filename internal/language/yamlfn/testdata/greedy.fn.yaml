function: greedy
for: {apiVersion: v1, kind: PersistentVolume}
let:
  long: ${lists.range(100).map(i, object.metadata.name).join()}
patch:
  metadata:
    annotations:
      many: "${string(size(lists.range(50000).map(i, {'a': long + string(i), 'b': [i]})))}"
