function: loops
params:
  suffix: {default: copy, about: What is added to each name}
for: {apiVersion: v1, kind: ConfigMap, selector: loops}
children:
- id: accounts
  forEach: {entry: "${object.?data}"}
  when: ${entry.value != 'skip'}
  apiVersion: v1
  kind: ServiceAccount
  metadata:
    name: ${entry.key.lowerAscii()}-${params.suffix}
    annotations: {twice: "${string(int(entry.value) * 2)}"}
- id: last
  when: ${size(children.accounts) > 3 || children.last != null}
  apiVersion: v1
  kind: Secret
  metadata: {name: last}
patch:
  metadata: {annotations: {made: "${string(size(children.accounts))}"}}
maxRemovals: 2
