function: reaper.fn.yaml
reason: A pod that still runs is evicted, and waits for its budget. One that has ended is deleted.
brief: true
---
{apiVersion: v1, kind: Pod, metadata: {name: done, labels: {reap: "true", app: web}}, spec: {containers: [{name: a, image: a}]}, status: {phase: Succeeded}}
---
{apiVersion: v1, kind: Pod, metadata: {name: running, labels: {reap: "true", app: web}}, spec: {containers: [{name: a, image: a}]}, status: {phase: Running, conditions: [{type: Ready, status: "True"}]}}
---
{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web, namespace: default}, spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}, status: {observedGeneration: 1, currentHealthy: 1, desiredHealthy: 1, disruptionsAllowed: 0, expectedPods: 2}}
---
deliver: ping
absent: Pod/default/done
check:
- {apiVersion: v1, kind: Pod, metadata: {name: running}}
expect: |
  delete Pod/default/done: delete it, since its time was up at 2025-01-01T00:00:00Z
  refused: evict Pod/default/running
  warning Pod/default/running EvictionRefused: Pod/default/running still runs, so it is evicted and not deleted. That is tried again, since it was refused: Cannot evict pod as it would violate the pod's disruption budget.
  Pod/default/running waits for an eviction to be allowed
  swept 2, 1 changed, 1 held, 1 waiting
---
edit: {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web, namespace: default}, spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}, status: {observedGeneration: 1, currentHealthy: 2, desiredHealthy: 1, disruptionsAllowed: 1, expectedPods: 2}}
---
advance: 30s
absent: Pod/default/running
expect: |
  evict Pod/default/running: delete it, since its time was up at 2025-01-01T00:00:00Z
