# A label that the pod came with is never changed, since its controller or a Service may select by it.
function: node-labels
summary: Copies chosen labels of a node to the labelled pods on it
params:
  selector: {default: clusterfn.dev/node-labels=true, about: The labels of a pod that gets them}
  labels: {default: [topology.kubernetes.io/zone, topology.kubernetes.io/region], about: The labels to copy}
for: {apiVersion: v1, kind: Pod, selector: "${params.selector}"}
read:
  node: {apiVersion: v1, kind: Node, name: "${object.spec.?nodeName}", optional: true}
let:
  copiedBefore: ${object.metadata.annotations[?'clusterfn.dev/copied-labels'].orValue('').split(',')}
  own: ${object.metadata.labels.omit(copiedBefore)}
  copied: ${node.metadata.labels.pick(params.labels.filter(key, !(key in own)))}
  stale: "${object.metadata.labels.pick(copiedBefore).transformMap(key, value, null)}"
when: ${node != null}
patch:
  metadata:
    labels: ${stale.merge(copied)}
    annotations:
      clusterfn.dev/copied-labels: "${copied == {} ? null : copied.map(key, key).join(',')}"
