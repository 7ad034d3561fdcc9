# Rendered by clusterfn manifests, which replaces edits. Checksum: 62f1eb04
apiVersion: eventing.knative.dev/v1
kind: Broker
metadata:
  name: node-maintenance
  namespace: "clusterfn"
  labels:
    clusterfn.dev/function: node-maintenance
---
apiVersion: sources.knative.dev/v1
kind: ApiServerSource
metadata:
  name: node-maintenance
  namespace: "clusterfn"
  labels:
    clusterfn.dev/function: node-maintenance
spec:
  serviceAccountName: node-maintenance-source
  mode: Resource
  resources:
  - apiVersion: "maintenance.nvidia.com/v1alpha1"
    kind: "NodeMaintenance"
  - apiVersion: "maintenance.nvidia.com/v1alpha1"
    kind: "MaintenanceOperatorConfig"
  - apiVersion: "v1"
    kind: "Namespace"
  namespaceSelector: {}
  ceOverrides:
    extensions:
      clusterfn: "node-maintenance"
  sink:
    ref:
      apiVersion: eventing.knative.dev/v1
      kind: Broker
      name: "node-maintenance"
---
apiVersion: sources.knative.dev/v1
kind: PingSource
metadata:
  name: node-maintenance-sweep
  namespace: "clusterfn"
  labels:
    clusterfn.dev/function: node-maintenance
spec:
  schedule: "19 6-59/10 * * * *"
  contentType: application/json
  data: "{}"
  ceOverrides:
    extensions:
      clusterfn: "node-maintenance"
  sink:
    ref:
      apiVersion: eventing.knative.dev/v1
      kind: Broker
      name: "node-maintenance"
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: node-maintenance
  namespace: "clusterfn"
  labels:
    clusterfn.dev/function: node-maintenance
spec:
  broker: "node-maintenance"
  filters:
  - exact:
      clusterfn: "node-maintenance"
  - any:
    - exact:
        kind: "NodeMaintenance"
    - exact:
        kind: "MaintenanceOperatorConfig"
    - exact:
        kind: "Namespace"
        type: dev.knative.apiserver.resource.add
    - exact:
        kind: "Namespace"
        type: dev.knative.apiserver.resource.delete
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
      name: node-maintenance
