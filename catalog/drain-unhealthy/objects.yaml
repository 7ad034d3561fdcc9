apiVersion: v1
kind: Node
metadata: {name: one, labels: {clusterfn.dev/drain-unhealthy: "true"}}
status:
  conditions:
  - {type: Ready, status: "True", lastTransitionTime: "2025-12-01T00:00:00Z"}
  - {type: KernelDeadlock, status: "True", lastTransitionTime: "2026-01-01T00:00:00Z"}
