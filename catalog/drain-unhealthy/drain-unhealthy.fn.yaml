# node-maintenance drains the node, within its limits on how many may be out, and gives it back once the request goes.
function: drain-unhealthy
summary: Asks for the maintenance of a labelled node while it has a bad condition
params:
  selector: {default: clusterfn.dev/drain-unhealthy=true, about: The labels of a node that may be drained}
  conditions: {default: [KernelDeadlock, ReadonlyFilesystem], about: "The bad conditions, as Type or as Type=Status"}
  after: {default: 5m, about: "How long a condition must last, and how long it must be gone"}
  namespace: {default: default, about: The namespace of the requests}
  deleteEmptyDir: {default: false, about: "Whether pods with an emptyDir may be evicted, which loses what is in it"}
for: {apiVersion: v1, kind: Node, selector: "${params.selector}"}
read:
  request: {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, resource: nodemaintenances,
    namespaced: true, namespace: "${params.namespace}", name: "${name}", optional: true}
let:
  name: unhealthy-${object.metadata.name}
  bad: "${params.conditions.map(c, c.contains('=') ? c : c + '=True')}"
  watched: ${object.?status.conditions.orValue([]).filter(c, bad.exists(b, b.startsWith(c.type + '=')))}
  failing: ${watched.filter(c, c.type + '=' + c.status in bad)}
  lasting: ${watched.filter(c, after(timestamp(c.lastTransitionTime) + duration(params.after)))}
  unhealthy: ${failing.exists(c, c in lasting)}
  # A condition that flaps, or that nothing reports any more, does not give the node back.
  recovered: ${failing == [] && lasting == watched && !watched.exists(c, c.status == 'Unknown')}
when: ${unhealthy || request != null && !recovered}
hold:
- if: ${'Ready=True' in bad}
  reason: BadConditions
  message: That setting would drain every healthy node. Write Ready=False or Ready=Unknown in CLUSTERFN_PARAM_CONDITIONS
children:
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata:
    name: ${name}
    namespace: ${params.namespace}
    annotations: {maintenance.nvidia.com/garbage-collector.ignore: "true"} # It must not expire while the node is bad.
  spec:
    requestorID: drain-unhealthy.clusterfn.dev
    nodeName: ${object.metadata.name}
    drainSpec: {deleteEmptyDir: "${params.deleteEmptyDir}"}
maxRemovals: unlimited # A brake would leave requests for nodes that have recovered.
