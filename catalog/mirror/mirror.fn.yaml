# A source names who may have it, in the annotation clusterfn.dev/mirror-to: namespaces with commas, as in shop,team-*
# In clusterfn.dev/mirror-to-labels, it can give a selector of namespaces. With both, a namespace must meet both.
function: mirror
summary: Copies Secrets and ConfigMaps to the namespaces that they name
params:
  selector: {default: clusterfn.dev/mirror=true, about: The labels of a source}
  from: {default: ["${ownNamespace}"], about: The namespaces of the sources. Their owners can write to all others}
for:
- {apiVersion: v1, kind: Secret, selector: "${params.selector}", namespaces: "${params.from}"}
- {apiVersion: v1, kind: ConfigMap, selector: "${params.selector}", namespaces: "${params.from}"}
read:
  all: {apiVersion: v1, kind: Namespace, selector: {}}
let:
  to: ${object.metadata.annotations[?'clusterfn.dev/mirror-to']}
  toLabels: ${object.metadata.annotations[?'clusterfn.dev/mirror-to-labels']}
  names: ${to.orValue('*').split(',').map(name, name.trim())}
  patterns: ${names.filter(name, name.contains('*')).map(name, '^' + name.replace('*', '.*') + '$')}
  named: ${all.filter(n, n.metadata.name in names || patterns.exists(p, n.metadata.name.matches(p)))}
  chosen: ${named.filter(n, selects(toLabels.orValue({}), n.metadata.labels))}
  targets: ${chosen.map(n, n.metadata.name).filter(name, name != object.metadata.namespace)}
  adopts: ${object.metadata.annotations[?'clusterfn.dev/mirror-adopt'].orValue('') == 'true'}
  ours: ${object.metadata.annotations.filter(key, key.startsWith('clusterfn.dev/mirror'))}
hold:
- if: ${!to.hasValue() && !toLabels.hasValue() || !names.all(name, name.matches('^[-a-z0-9*]+$'))}
  reason: BadTargets
  message: Name namespaces in the annotation clusterfn.dev/mirror-to, with commas and *, as in shop,team-*
- if: ${ours.exists(k, !k.matches('/mirror-(to|to-labels|adopt)$') || object.metadata.annotations[k].trim() == '')}
  reason: BadAnnotation
  message: An annotation is empty or misspelt. There are clusterfn.dev/mirror-to, mirror-to-labels and mirror-adopt
crossNamespaces: ['*']
children:
- {when: "${object.kind == 'Secret'}", forEach: {target: "${targets}"}, adopt: "${adopts}",
   apiVersion: v1, kind: Secret, metadata: {name: "${object.metadata.name}", namespace: "${target}"},
   type: "${object.?type}", data: "${object.?data}"}
- {when: "${object.kind == 'ConfigMap'}", forEach: {target: "${targets}"}, adopt: "${adopts}",
   apiVersion: v1, kind: ConfigMap, metadata: {name: "${object.metadata.name}", namespace: "${target}"},
   data: "${object.?data}", binaryData: "${object.?binaryData}"}
