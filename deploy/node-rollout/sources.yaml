# Rendered by clusterfn manifests, which replaces edits. Checksum: 4fe16f95
apiVersion: eventing.knative.dev/v1
kind: Broker
metadata:
  name: node-rollout
  namespace: "clusterfn"
  labels:
    clusterfn.dev/function: node-rollout
---
apiVersion: sources.knative.dev/v1
kind: ApiServerSource
metadata:
  name: node-rollout
  namespace: "clusterfn"
  labels:
    clusterfn.dev/function: node-rollout
spec:
  serviceAccountName: node-rollout-source
  mode: Reference
  resources:
  - apiVersion: "clusterfn.dev/v1alpha1"
    kind: "NodeRollout"
  - apiVersion: "v1"
    kind: "Node"
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: In
      values: ["clusterfn"]
  ceOverrides:
    extensions:
      clusterfn: "node-rollout"
  sink:
    ref:
      apiVersion: eventing.knative.dev/v1
      kind: Broker
      name: "node-rollout"
---
apiVersion: sources.knative.dev/v1
kind: ApiServerSource
metadata:
  name: node-rollout-nodemaintenances
  namespace: "clusterfn"
  labels:
    clusterfn.dev/function: node-rollout
spec:
  serviceAccountName: node-rollout-source
  mode: Resource
  resources:
  - apiVersion: "maintenance.nvidia.com/v1alpha1"
    kind: "NodeMaintenance"
    selector: {"matchExpressions":[{"key":"clusterfn.dev/rollout","operator":"Exists"}]}
  - apiVersion: "batch/v1"
    kind: "Job"
    selector: {"matchExpressions":[{"key":"clusterfn.dev/rollout","operator":"Exists"}]}
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: In
      values: ["clusterfn"]
  ceOverrides:
    extensions:
      clusterfn: "node-rollout"
  sink:
    ref:
      apiVersion: eventing.knative.dev/v1
      kind: Broker
      name: "node-rollout"
---
apiVersion: sources.knative.dev/v1
kind: PingSource
metadata:
  name: node-rollout-sweep
  namespace: "clusterfn"
  labels:
    clusterfn.dev/function: node-rollout
spec:
  schedule: "4 1-59/10 * * * *"
  contentType: application/json
  data: "{}"
  ceOverrides:
    extensions:
      clusterfn: "node-rollout"
  sink:
    ref:
      apiVersion: eventing.knative.dev/v1
      kind: Broker
      name: "node-rollout"
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: node-rollout
  namespace: "clusterfn"
  labels:
    clusterfn.dev/function: node-rollout
spec:
  broker: "node-rollout"
  filters:
  - exact:
      clusterfn: "node-rollout"
  - any:
    - exact:
        kind: "NodeRollout"
    - exact:
        kind: "Node"
        type: dev.knative.apiserver.ref.add
    - exact:
        kind: "NodeMaintenance"
    - exact:
        kind: "Job"
    - exact:
        type: dev.knative.sources.ping
  # Short, because the source waits for every retry.
  delivery:
    retry: 3
    backoffPolicy: exponential
    backoffDelay: PT0.2S
    timeout: PT10S
  subscriber:
    ref:
      apiVersion: serving.knative.dev/v1
      kind: Service
      name: node-rollout
