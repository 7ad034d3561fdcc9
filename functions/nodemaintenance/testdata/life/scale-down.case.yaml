function: node-maintenance
reason: >-
  Autoscalers are kept off a node for as long as a request has it, with or without a cordon. What others had set is
  there again afterwards, also if the request goes without a release.
settings: {CLUSTERFN_BLOCK_SCALE_DOWN: "true"}
brief: true
---
{apiVersion: v1, kind: Node, metadata: {name: n1}}
---
{apiVersion: v1, kind: Node, metadata: {name: n2, annotations: {cluster-autoscaler.kubernetes.io/scale-down-disabled: "true", karpenter.sh/do-not-disrupt: "false"}}}
---
put: {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: a, namespace: ops}, spec: {requestorID: driver, nodeName: n1}}
check: {apiVersion: v1, kind: Node, metadata: {name: n1, annotations: {cluster-autoscaler.kubernetes.io/scale-down-disabled: "true", karpenter.sh/do-not-disrupt: "true"}}}
expect: |
  patch NodeMaintenance/ops/a: take charge of the request
  patch-status NodeMaintenance/ops/a: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/a: Scheduled: Admitted
  patch NodeMaintenance/ops/a: record that the node is to be uncordoned afterwards
  patch Node/n1: cordon for NodeMaintenance/ops/a
  patch Node/n1: keep autoscalers from removing the node
  patch NodeMaintenance/ops/a: record when the request became Ready
  patch-status NodeMaintenance/ops/a: Ready: The node is ready for maintenance
---
delete: NodeMaintenance/ops/a
check: {apiVersion: v1, kind: Node, metadata: {name: n1, annotations: {cluster-autoscaler.kubernetes.io/scale-down-disabled: null, karpenter.sh/do-not-disrupt: null, clusterfn.dev/scale-down-blocked: null}}}
expect: |
  patch-status NodeMaintenance/ops/a: Released: this request will not be Ready again
  patch Node/n1: uncordon after NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: let the request go
---
put: {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: b, namespace: ops}, spec: {requestorID: driver, nodeName: n2, cordon: false}}
check: {apiVersion: v1, kind: Node, metadata: {name: n2, annotations: {cluster-autoscaler.kubernetes.io/scale-down-disabled: "true", karpenter.sh/do-not-disrupt: "true"}}}
expect: |
  patch NodeMaintenance/ops/b: take charge of the request
  patch-status NodeMaintenance/ops/b: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/b: Scheduled: Admitted
  patch Node/n2: keep autoscalers from removing the node
  patch NodeMaintenance/ops/b: record when the request became Ready
  patch-status NodeMaintenance/ops/b: Ready: The node is ready for maintenance
---
purge: NodeMaintenance/ops/b
lost: true
---
deliver: ping
check: {apiVersion: v1, kind: Node, metadata: {name: n2, annotations: {cluster-autoscaler.kubernetes.io/scale-down-disabled: "true", karpenter.sh/do-not-disrupt: "false", clusterfn.dev/scale-down-blocked: null}}}
expect: |
  patch Node/n2: let autoscalers remove the node again, as no request has it
  swept 2, 1 changed
