# https://github.com/stakater/Reloader/issues/441
function: restart-on-change.fn.yaml
brief: true
reason: A StatefulSet and a DaemonSet of one name both restart, also for a change whose event was lost.
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: logs}, data: {level: info}}
---
{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: agent, namespace: logs, labels: {clusterfn.dev/restart-on-change: "true"}},
  spec: {selector: {matchLabels: {app: store}}, template: {metadata: {labels: {app: store}},
    spec: {containers: [{name: app, image: app, envFrom: [{configMapRef: {name: settings}}]}]}}}}
---
{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: agent, namespace: logs, labels: {clusterfn.dev/restart-on-change: "true"}},
  spec: {selector: {matchLabels: {app: agent}}, template: {metadata: {labels: {app: agent}},
    spec: {containers: [{name: app, image: app}], volumes: [{name: all, projected: {sources: [{configMap: {name: settings}}]}}]}}}}
---
deliver: ping
expect: |
  create Secret/logs/restart-on-change-9efde702ed: note the values that it looks for changes in
  create Secret/logs/restart-on-change-0f7f668b95: note the values that it looks for changes in
  swept 2, 2 changed
---
edit: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: logs}, data: {level: debug}}
lost: true
---
deliver: ping
check:
- {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: agent, namespace: logs},
  spec: {template: {metadata: {annotations: {clusterfn.dev/config-changed-at: "2026-01-01T00:00:00Z"}}}}}
- {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: agent, namespace: logs},
  spec: {template: {metadata: {annotations: {clusterfn.dev/config-changed-at: "2026-01-01T00:00:00Z"}}}}}
expect: |
  apply Secret/logs/restart-on-change-9efde702ed: note a change of config
  patch StatefulSet/logs/agent: set spec.template.metadata.annotations["clusterfn.dev/config-changed-at"]
  apply Secret/logs/restart-on-change-0f7f668b95: note a change of config
  patch DaemonSet/logs/agent: set spec.template.metadata.annotations["clusterfn.dev/config-changed-at"]
  swept 2, 2 changed
