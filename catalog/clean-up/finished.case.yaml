# https://github.com/lwolf/kube-cleanup-operator/issues/32
# https://github.com/lwolf/kube-cleanup-operator/issues/38
function: clean-up.fn.yaml
brief: true
reason: The time counts from the finish, and a failure stays longer. An install deletes nothing that lacks the label.
---
{apiVersion: v1, kind: Pod, metadata: {name: test, namespace: ci, labels: {clusterfn.dev/clean-up: "true"}},
  spec: {restartPolicy: Never, containers: [{name: app, image: app}]},
  status: {phase: Succeeded, containerStatuses: [{name: app, image: app, imageID: app, ready: false, restartCount: 0,
    state: {terminated: {exitCode: 0, finishedAt: "2026-01-01T03:00:00Z"}}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: evicted, namespace: ci, labels: {clusterfn.dev/clean-up: "true"}},
  spec: {containers: [{name: app, image: app}]}, status: {phase: Failed, reason: Evicted}}
---
{apiVersion: v1, kind: Pod, metadata: {name: unlabelled, namespace: ci}, spec: {containers: [{name: app, image: app}]}, status: {phase: Succeeded}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: migrate, namespace: ci, labels: {clusterfn.dev/clean-up: "true"}},
  spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: app}]}}},
  status: {startTime: "2026-01-01T00:00:00Z", completionTime: "2026-01-01T03:00:00Z", succeeded: 1, conditions: [
    {type: SuccessCriteriaMet, status: "True", lastTransitionTime: "2026-01-01T03:00:00Z"},
    {type: Complete, status: "True", lastTransitionTime: "2026-01-01T03:00:00Z"}]}}
---
advance: 3h59m
---
deliver: ping
check:
- {apiVersion: v1, kind: Pod, metadata: {name: test, namespace: ci}}
- {apiVersion: batch/v1, kind: Job, metadata: {name: migrate, namespace: ci}}
expect: |
  Pod/ci/evicted waits for its time to be deleted
  Pod/ci/test waits for its time to be deleted
  Job/ci/migrate waits for its time to be deleted
  swept 3, 3 waiting
---
advance: 1m
check: {apiVersion: v1, kind: Pod, metadata: {name: evicted, namespace: ci}}
absent: [Pod/ci/test, Job/ci/migrate]
expect: |
  delete Pod/ci/test: delete it, since its time was up at 2026-01-01T04:00:00Z
  delete Job/ci/migrate: delete it, since its time was up at 2026-01-01T04:00:00Z
---
advance: 20h
check: {apiVersion: v1, kind: Pod, metadata: {name: unlabelled, namespace: ci}}
absent: Pod/ci/evicted
expect: |
  delete Pod/ci/evicted: delete it, since its time was up at 2026-01-02T00:00:00Z
