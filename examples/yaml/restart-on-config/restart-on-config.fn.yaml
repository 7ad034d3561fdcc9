# config-seen holds a digest of each ConfigMap. A ConfigMap that is not in it yet is only noted, so an install restarts nothing.
function: restart-on-config
summary: Restarts a labelled Deployment when a ConfigMap that it uses changes
for: {apiVersion: apps/v1, kind: Deployment, selector: example.com/restart-on-config=true}
read:
  configs: {apiVersion: v1, kind: ConfigMap, names: "${names}", optional: true}
let:
  pod: ${object.spec.template.spec}
  containers: ${pod.containers + pod.?initContainers.orValue([])}
  volumes: ${pod.?volumes.orValue([]).map(v, v.?projected.sources.orValue([v])).flatten()}
  variables: ${containers.map(c, c.?envFrom.orValue([]) + c.?env.orValue([]).map(e, e.?valueFrom.orValue({}))).flatten()}
  names: ${(volumes + variables).map(s, [?s.?configMap.name, ?s.?configMapRef.name, ?s.?configMapKeyRef.name]).flatten().distinct()}
  live: "${configs.transformMapEntry(i, c, {c.metadata.name: sha256([c.?data.orValue({}), c.?binaryData.orValue({})]).substring(0, 12)})}"
  entries: ${object.metadata.annotations[?'example.com/config-seen'].orValue('').split(',').map(entry, entry.split('='))}
  before: "${entries.transformMapEntry(i, entry, size(entry) == 2, {entry[0]: entry[1]})}"
  after: "${names.transformMapEntry(i, name, {name: live[?name].or(before[?name]).orValue('absent')})}"
  changed: ${after.exists(name, name in before && before[name] != after[name])}
patch:
  metadata: {annotations: {example.com/config-seen: "${after.map(name, name + '=' + after[name]).join(',')}"}}
  spec: {template: {metadata: {annotations: {example.com/config: "${changed ? sha256(after) : optional.none()}"}}}}
