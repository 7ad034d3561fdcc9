# A pod that two budgets cover cannot be evicted at all. So this one goes as soon as there is another.
function: default-budget
summary: Gives each labelled workload of several replicas a disruption budget, if it has none
params:
  selector: {default: clusterfn.dev/default-budget=true, about: The labels of a workload that gets a budget}
  maxUnavailable: {default: "1", about: "How many of its pods may be down, as a number or as in 25%"}
for:
- {apiVersion: apps/v1, kind: Deployment, selector: "${params.selector}"}
- {apiVersion: apps/v1, kind: StatefulSet, selector: "${params.selector}"}
read:
  budgets: {apiVersion: policy/v1, kind: PodDisruptionBudget, selector: {}}
let:
  name: ${object.metadata.name}-${object.kind.lowerAscii()}
  others: ${budgets.filter(b, b.metadata.name != name && has(b.spec.selector))}
  defaults: ${others.filter(b, selects('clusterfn.dev/function=default-budget', b.metadata.labels))}
  # Of two workloads with one selector, the first by name has the budget.
  twins: ${defaults.filter(b, b.spec.selector == object.spec.selector && b.metadata.name > name)}
  covering: ${others.filter(b, selects(b.spec.selector, object.spec.template.metadata.labels) && !(b in twins))}
  # A team's budget for some of the pods, such as a canary's.
  narrower: ${others.filter(b, selects(object.spec.selector, b.spec.selector.?matchLabels.orValue({})))}
  covered: ${covering != [] || narrower.exists(b, !(b in defaults))}
  replicas: ${object.spec.?replicas.orValue(1)}
  resting: ${replicas == 0 && budgets.exists(b, b.metadata.name == name)}
when: ${(replicas > 1 || resting) && !covered}
hold:
- if: ${!params.maxUnavailable.matches('^[1-9][0-9]*%?$')}
  reason: BadBudget
  message: A budget of "${params.maxUnavailable}" would block every drain. Set CLUSTERFN_PARAM_MAX_UNAVAILABLE to 1
children:
- apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {name: "${name}"}
  spec:
    selector: ${object.spec.selector}
    maxUnavailable: "${params.maxUnavailable.endsWith('%') ? params.maxUnavailable : int(params.maxUnavailable)}"
    unhealthyPodEvictionPolicy: AlwaysAllow
maxRemovals: 100
