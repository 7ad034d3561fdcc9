function: directives
for:
- {apiVersion: v1, kind: Node, selector: directives}
- {apiVersion: v1, kind: ConfigMap, selector: directives}
let:
  isNode: ${object.kind == 'Node'}
  taint: {key: gpu, value: "${object.metadata.labels.directives}", effect: NoSchedule}
patch:
  spec:
    taints:
      $remove: "${isNode ? [{'key': 'gpu'}] : []}"
      $add: "${isNode && within('Thu 00:00-01:00 UTC') ? [taint] : []}"
  data: {$replace: "${isNode ? optional.none() : {'only': 'this'}}"}
