function: clean-up.fn.yaml
brief: true
reason: A time of 0, which means never to kube-cleanup-operator, deletes nothing here either. Nor does never.
settings: {CLUSTERFN_PARAM_FAILED: "0", CLUSTERFN_PARAM_SUCCEEDED: never}
---
{apiVersion: v1, kind: Pod, metadata: {name: failed, namespace: ci, labels: {clusterfn.dev/clean-up: "true"}},
  spec: {containers: [{name: app, image: app}]}, status: {phase: Failed}}
---
{apiVersion: v1, kind: Pod, metadata: {name: passed, namespace: ci, labels: {clusterfn.dev/clean-up: "true"}},
  spec: {containers: [{name: app, image: app}]}, status: {phase: Succeeded}}
---
advance: 48h
---
deliver: ping
check:
- {apiVersion: v1, kind: Pod, metadata: {name: failed, namespace: ci}}
- {apiVersion: v1, kind: Pod, metadata: {name: passed, namespace: ci}}
expect: |
  warning Pod/ci/failed BadTime: The time that is set for it is "0", so it stays. Set one such as 90m, 12h or 7d, or never
  swept 2, 1 held
