# The source's owner offers it with the label clusterfn.dev/pull-secret=true, and a namespace asks with the same.
function: pull-secret
summary: Gives labelled namespaces a registry's pull Secret, and has their ServiceAccounts use it
params:
  selector: {default: clusterfn.dev/pull-secret=true, about: The labels of a namespace that gets the Secret}
  name: {default: regcred, about: The name of the Secret and of its copies}
  from: {default: "${ownNamespace}", about: The namespace of the Secret}
  accounts: {default: [default], about: "The ServiceAccounts that use it, or * for all"}
  adopt: {default: false, about: Whether to take over a Secret of that name that something else has made}
for:
- {apiVersion: v1, kind: Namespace, selector: "${params.selector}"}
- {apiVersion: v1, kind: ServiceAccount}
read:
  source: {apiVersion: v1, kind: Secret, namespace: "${params.from}", name: "${params.name}", optional: true}
  copy: {apiVersion: v1, kind: Secret, name: "${params.name}", optional: true}
let:
  offered: ${source != null && selects('clusterfn.dev/pull-secret=true', source.metadata.labels)}
  chosen: ${object.metadata.name in params.accounts || '*' in params.accounts}
  wanted: ${chosen && copy != null && selects('clusterfn.dev/function=pull-secret', copy.metadata.labels)}
  added: ${object.metadata.annotations[?'clusterfn.dev/pull-secret']}
  usesIt: ${object.?imagePullSecrets.orValue([]).exists(s, s.?name.orValue('') == params.name)}
when: ${object.kind == 'ServiceAccount' || object.metadata.name != params.from}
hold:
- if: ${object.kind == 'Namespace' && !offered}
  reason: NotOffered
  message: Create the Secret ${params.from}/${params.name}, with the label clusterfn.dev/pull-secret=true
children:
- when: ${object.kind == 'Namespace'}
  adopt: ${params.adopt}
  apiVersion: v1
  kind: Secret
  metadata: {name: "${params.name}"}
  type: ${source.?type}
  data: ${source.?data}
patch: # The annotation names the entry that was added here, so that no other is ever removed.
  when: ${object.kind == 'ServiceAccount'}
  metadata: {annotations: {clusterfn.dev/pull-secret: "${!wanted ? null : usesIt ? added : optional.of(params.name)}"}}
  imagePullSecrets:
    $add: "${wanted ? [{'name': params.name}] : []}"
    $remove: "${added.hasValue() ? [{'name': added.value()}] : []}"
