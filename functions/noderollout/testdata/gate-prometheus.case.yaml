function: node-rollout
reason: Prometheus is asked by an effect, so a replay calls no server. Its refusal closes the gate.
include: [fleet.yaml]
brief: true
---
refuse: {request: effect PrometheusGate/*, message: ALERTS gives DiskFull}
---
put:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  spec:
    version: v2
    nodeSelector: {matchLabels: {pool: cpu}}
    job: {template: {spec: {containers: [{name: main, image: upgrade}]}}}
    gates: [{prometheus: {url: "http://prometheus.monitoring:9090", blockOn: ALERTS}}]
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Blocked}, {type: Blocked, reason: GateClosed}]}
absent: [NodeMaintenance/clusterfn/os-n3-48d183adbb]
expect: |
  patch NodeRollout/clusterfn/os: take charge of the rollout
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Queued)
  refused: effect PrometheusGate/n3-request
  patch-status NodeRollout/clusterfn/os: 0/1 Blocked: n3: A gate is closed: ALERTS gives DiskFull
  note NodeRollout/clusterfn/os Order: The nodes that are left go in this order. no zone: n3
  warning NodeRollout/clusterfn/os Blocked: n3: A gate is closed: ALERTS gives DiskFull
  NodeRollout/clusterfn/os waits for what blocks it to pass
  refused: effect PrometheusGate/n3-request
  refused: effect PrometheusGate/n3-request
  refused: effect PrometheusGate/n3-request
---
stopRefusing: true
---
advance: 10s
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n3-48d183adbb, namespace: clusterfn}
expect: |
  effect PrometheusGate/n3-request: ask Prometheus before the request for node n3
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Queued)
  create NodeMaintenance/clusterfn/os-n3-48d183adbb: ask for node n3
  NodeRollout/clusterfn/os waits for a slot
