function: runaway.fn.yaml
reason: A patch that never settles, and an expression that costs too much, each hold their own object and write nothing.
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: counts, namespace: a, labels: {job: count}}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: spins, namespace: a, labels: {job: spin}}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: works, namespace: a, labels: {job: work}, annotations: {old: x}}}
---
deliver: ping
expect: |
  warning ConfigMap/a/counts PatchNeverSettles: patch: each time that it is applied it would change the object again. Nothing is changed. Make the patch give the same values once it is applied
  warning ConfigMap/a/spins ExpressionTooCostly: patch.data.done: ${string(rounds.all(a, rounds.all(b, true)))} passes the cost limit of 2000000 steps. Nothing is changed. Read fewer objects, or loop over less
  patch ConfigMap/a/works: set data.done, remove metadata.annotations.old
    data:
      done: "true"
    metadata:
      annotations:
        old: null
  swept 3, 1 changed, 2 held
