function: directives.fn.yaml
reason: One item of a list with no key is added, changed and removed, as a window opens and closes, and a map is replaced.
---
{apiVersion: v1, kind: Node, metadata: {name: n1, labels: {directives: a100}}, spec: {taints: [{key: node.kubernetes.io/not-ready, effect: NoSchedule}]}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: shop, labels: {directives: ""}}, data: {only: that, more: x}}
---
deliver: ping
check: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: shop}, data: {only: this, more: null}}
expect: |
  patch Node/n1: set spec.taints
    spec:
      taints:
      - effect: NoSchedule
        key: node.kubernetes.io/not-ready
      - effect: NoSchedule
        key: gpu
        value: a100
  Node/n1 waits for 2026-01-01T01:00:00Z
  patch ConfigMap/shop/settings: set data
    data:
      more: null
      only: this
  swept 2, 2 changed, 1 waiting
---
edit: {apiVersion: v1, kind: Node, metadata: {name: n1, labels: {directives: h100}}}
check:
  apiVersion: v1
  kind: Node
  metadata: {name: n1}
  spec: {taints: [{key: node.kubernetes.io/not-ready, effect: NoSchedule}, {key: gpu, value: h100, effect: NoSchedule}]}
expect: |
  patch Node/n1: set spec.taints
    spec:
      taints:
      - effect: NoSchedule
        key: node.kubernetes.io/not-ready
      - effect: NoSchedule
        key: gpu
        value: h100
---
advance: 1h
check: {apiVersion: v1, kind: Node, metadata: {name: n1}, spec: {taints: [{key: node.kubernetes.io/not-ready, effect: NoSchedule}]}}
expect: |
  patch Node/n1: set spec.taints
    spec:
      taints:
      - effect: NoSchedule
        key: node.kubernetes.io/not-ready
  Node/n1 waits for 2026-01-08T00:00:00Z
