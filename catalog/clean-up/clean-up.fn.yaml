# A pod or a Job that has an owner is left to that, and so is a Job with a time to live of its own.
function: clean-up
summary: Deletes labelled bare pods and Jobs that have finished, and empty ReplicaSets
params:
  selector: {default: clusterfn.dev/clean-up=true, about: The labels of an object that is cleaned up}
  succeeded: {default: 1h, about: "How long a pod or a Job stays after it has succeeded, or never to keep it"}
  failed: {default: 1d, about: "How long a pod or a Job stays after it has failed, or never to keep it"}
  empty: {default: 30d, about: "How old an empty ReplicaSet must be, or never to keep it"}
for:
- {apiVersion: v1, kind: Pod, selector: "${params.selector}"}
- {apiVersion: batch/v1, kind: Job, selector: "${params.selector}"}
- {apiVersion: apps/v1, kind: ReplicaSet, selector: "${params.selector}"}
read:
  deployment: {apiVersion: apps/v1, kind: Deployment, name: "${isSet ? owners[?0].name : ''}", optional: true}
let:
  isSet: ${object.kind == 'ReplicaSet'}
  owners: ${object.metadata.?ownerReferences.orValue([])}
  conditions: ${object.?status.conditions.orValue([])}
  outcome: ${[?object.?status.phase] + conditions.filter(c, c.status == 'True').map(c, c.type)}
  finished: ${sets.intersects(outcome, ['Succeeded', 'Complete', 'Failed'])}
  stops: ${object.?status.containerStatuses.orValue([]).map(c, c.?state.terminated.finishedAt)}
  times: ${(stops + conditions.map(c, c.?lastTransitionTime)).unwrapOpt() + [object.metadata.creationTimestamp]}
  finishedAt: ${times.filter(t, t != null).map(t, timestamp(t)).max()}
  stay: "${isSet ? params.empty : 'Failed' in outcome ? params.failed : params.succeeded}"
  isDone: ${finished && owners == [] && !has(object.spec.ttlSecondsAfterFinished)}
  isEmpty: ${object.spec.?replicas.orValue(1) == 0 && object.?status.replicas.orValue(0) == 0}
  # A Deployment keeps its current ReplicaSet, and the one that kubectl rollout undo goes back to.
  key: deployment.kubernetes.io/revision
  isOld: ${int(object.metadata.annotations[key]) + 1 < int(deployment.metadata.annotations[key])}
  isSpare: ${owners == [] || owners[0].kind == 'Deployment' && deployment != null && isOld}
when: "${stay != 'never' && (isSet ? isEmpty && isSpare : isDone)}"
hold:
- if: ${!stay.matches('^([0-9]+[wdhms])+$')}
  reason: BadTime
  message: The time that is set for it is "${stay}", so it stays. Set one such as 90m, 12h or 7d, or never
delete:
  at: ${finishedAt + duration(stay)}
holdsData: [ReplicaSet] # It may have been emptied only a moment ago, so it gets notice.
maxRemovals: 100
