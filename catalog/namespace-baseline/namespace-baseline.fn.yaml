# Each object is made if it is missing, and is then the team's. A Pod Security label that is there stays as it is.
function: namespace-baseline
summary: Gives labelled namespaces a quota, default limits, a default-deny policy and Pod Security labels
params:
  selector: {default: clusterfn.dev/namespace-baseline=true, about: The labels of a namespace that gets them}
  quota: {default: {requests.cpu: "8", requests.memory: 32Gi}, about: "The quota, or {} for none"}
  requests: {default: {cpu: 100m, memory: 128Mi}, about: "What a container asks for by default, or {} for nothing"}
  limits: {default: {}, about: The limits of a container that states none}
  deny: {default: [Ingress], about: "What is denied unless a policy allows it: Ingress, Egress, both or nothing"}
  enforce: {default: baseline, about: The Pod Security level that pods must meet}
  warn: {default: restricted, about: The Pod Security level below which a pod gets a warning}
for: {apiVersion: v1, kind: Namespace, selector: "${params.selector}"}
let:
  levels: {pod-security.kubernetes.io/enforce: "${params.enforce}", pod-security.kubernetes.io/warn: "${params.warn}"}
  hasDefaults: ${params.requests != {} || params.limits != {}}
hold:
- if: ${object.metadata.name.matches('^(kube|knative|openshift)-|^clusterfn$')}
  reason: SystemNamespace
  message: The cluster's own pods would break, so this namespace is left as it is. Remove its label
patch: {metadata: {labels: "${levels.merge(object.metadata.labels)}"}}
children:
- id: defaults
  keep: once
  when: ${hasDefaults}
  apiVersion: v1
  kind: LimitRange
  metadata: {name: baseline}
  spec: {limits: [{type: Container, defaultRequest: "${params.requests}", default: "${params.limits}"}]}
- keep: once
  when: ${params.quota != {} && (children.defaults != null || !hasDefaults)} # It refuses pods with no requests.
  apiVersion: v1
  kind: ResourceQuota
  metadata: {name: baseline}
  spec: {hard: "${params.quota}"}
- keep: once
  when: ${params.deny != []}
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata: {name: default-deny}
  spec: {podSelector: {}, policyTypes: "${params.deny}"}
