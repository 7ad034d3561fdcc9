# It looks at every workload, so that one whose label is removed at night gets its replicas back.
function: off-hours
summary: Scales labelled workloads to zero outside working hours, and back to what they were
params:
  selector: {default: clusterfn.dev/off-hours=true, about: The labels of a workload that is scaled down}
  hours: {default: Mon-Fri 07:00-20:00 UTC, about: "When it runs, unless clusterfn.dev/working-hours on it says"}
for:
- {apiVersion: apps/v1, kind: Deployment}
- {apiVersion: apps/v1, kind: StatefulSet}
let:
  asked: ${selects(params.selector, object.metadata.labels)}
  hours: ${object.metadata.annotations[?'clusterfn.dev/working-hours'].orValue(params.hours)}
  runs: ${!asked || within(hours)}
  replicas: ${object.spec.?replicas.orValue(1)}
  # This is a label, since kubectl rollout undo replaces a Deployment's annotations.
  before: ${int(object.metadata.labels[?'clusterfn.dev/replicas-before'].orValue('0'))}
  # One that is scaled up at night, by a person or a sync, goes down again and wakes with the larger number.
  usual: ${[before, replicas].max()}
when: ${asked || 'clusterfn.dev/replicas-before' in object.metadata.labels}
hold:
- if: ${!runs && object.metadata.namespace.matches('^(kube|knative|openshift)-|^clusterfn$')}
  reason: SystemNamespace
  message: The cluster may need it to wake the others, so it runs on. Change its labels, or the selector
- if: ${!runs && object.spec.?persistentVolumeClaimRetentionPolicy.whenScaled.orValue('') == 'Delete'}
  reason: WouldDeleteVolumes
  message: Scaling it down would delete its volumes, so it runs on. Set whenScaled to Retain, or remove the label
patch:
  metadata:
    labels:
      clusterfn.dev/replicas-before: "${runs || usual == 0 ? null : string(usual)}"
  spec:
    replicas: "${!runs ? 0 : replicas == 0 ? before : replicas}"
