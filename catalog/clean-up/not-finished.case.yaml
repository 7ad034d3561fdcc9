# https://github.com/lwolf/kube-cleanup-operator/issues/39
# https://github.com/lwolf/kube-cleanup-operator/pull/50
function: clean-up.fn.yaml
brief: true
reason: A Job that is trying again stays, with its failed pod. So do a running pod and a finished one that has any owner.
---
{apiVersion: batch/v1, kind: Job, metadata: {name: retry, namespace: ci, labels: {clusterfn.dev/clean-up: "true"}},
  spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: app}]}}},
  status: {startTime: "2026-01-01T00:00:00Z", active: 1, failed: 1}}
---
{apiVersion: v1, kind: Pod, metadata: {name: retry-1, namespace: ci, labels: {clusterfn.dev/clean-up: "true"},
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: retry, uid: retry, controller: true}]},
  spec: {containers: [{name: app, image: app}]}, status: {phase: Failed}}
---
{apiVersion: v1, kind: Pod, metadata: {name: step, namespace: ci, labels: {clusterfn.dev/clean-up: "true"},
  ownerReferences: [{apiVersion: example.com/v1, kind: Pipeline, name: build, uid: build}]},
  spec: {containers: [{name: app, image: app}]}, status: {phase: Succeeded}}
---
{apiVersion: v1, kind: Pod, metadata: {name: shell, namespace: ci, labels: {clusterfn.dev/clean-up: "true"}},
  spec: {containers: [{name: app, image: app}]}, status: {phase: Running}}
---
advance: 48h
---
deliver: ping
check:
- {apiVersion: batch/v1, kind: Job, metadata: {name: retry, namespace: ci}}
- {apiVersion: v1, kind: Pod, metadata: {name: retry-1, namespace: ci}}
- {apiVersion: v1, kind: Pod, metadata: {name: step, namespace: ci}}
- {apiVersion: v1, kind: Pod, metadata: {name: shell, namespace: ci}}
expect: |
  swept 4
