# Only the keys that a pod reads count. An object that is deleted restarts nothing, since new pods could not start.
function: restart-on-change
summary: Restarts a labelled workload when a ConfigMap or a Secret that it uses changes
params:
  selector: {default: clusterfn.dev/restart-on-change=true, about: The labels of a workload that is restarted}
for:
- {apiVersion: apps/v1, kind: Deployment, selector: "${params.selector}"}
- {apiVersion: apps/v1, kind: StatefulSet, selector: "${params.selector}"}
- {apiVersion: apps/v1, kind: DaemonSet, selector: "${params.selector}"}
read:
  configMaps: {apiVersion: v1, kind: ConfigMap, names: "${configMapsOf(pod)}", optional: true}
  secrets: {apiVersion: v1, kind: Secret, names: "${secretsOf(pod)}", optional: true}
let:
  pod: ${object.spec.template.spec}
  ignored: ${object.metadata.annotations[?'clusterfn.dev/restart-ignores'].orValue('').split(',').map(n, n.trim())}
  watched: ${(configMaps + secrets).filter(o, !(o.metadata.name in ignored))}
lastChange:
  config: ${dataUsedBy(pod, watched)}
patch:
  spec:
    template:
      metadata:
        annotations:
          clusterfn.dev/config-changed-at: ${lastChange.config}
maxRemovals: unlimited # It removes only its own records.
