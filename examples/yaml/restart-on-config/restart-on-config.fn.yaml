# A ConfigMap that is seen for the first time is only noted, so an install restarts nothing.
function: restart-on-config
summary: Restarts a labelled Deployment when a ConfigMap that it uses changes
for: {apiVersion: apps/v1, kind: Deployment, selector: example.com/restart-on-config=true}
read:
  configs: {apiVersion: v1, kind: ConfigMap, names: "${configMapsOf(pod)}", optional: true}
let:
  pod: ${object.spec.template.spec}
lastChange:
  config: ${dataUsedBy(pod, configs)}
patch:
  spec: {template: {metadata: {annotations: {example.com/config: "${lastChange.config}"}}}}
