# Rendered by clusterfn manifests. Edit settings.env, or render again.
apiVersion: sources.knative.dev/v1
kind: ApiServerSource
metadata:
  name: node-maintenance-maintenance-objects
  namespace: "clusterfn"
spec:
  serviceAccountName: node-maintenance-source
  mode: Resource
  resources:
  - apiVersion: "maintenance.nvidia.com/v1alpha1"
    kind: "NodeMaintenance"
  namespaceSelector: {}
  ceOverrides:
    extensions:
      clusterfn: node-maintenance-maintenance-objects
  sink:
    ref:
      apiVersion: eventing.knative.dev/v1
      kind: Broker
      name: clusterfn
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: node-maintenance-nodemaintenances
  namespace: "clusterfn"
spec:
  broker: clusterfn
  filters:
  - exact:
      clusterfn: node-maintenance-maintenance-objects
  - exact:
      kind: "NodeMaintenance"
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
---
apiVersion: sources.knative.dev/v1
kind: ApiServerSource
metadata:
  name: node-maintenance-maintenance
  namespace: "clusterfn"
spec:
  serviceAccountName: node-maintenance-source
  mode: Reference
  resources:
  - apiVersion: "maintenance.nvidia.com/v1alpha1"
    kind: "MaintenanceOperatorConfig"
  namespaceSelector: {}
  ceOverrides:
    extensions:
      clusterfn: node-maintenance-maintenance
  sink:
    ref:
      apiVersion: eventing.knative.dev/v1
      kind: Broker
      name: clusterfn
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: node-maintenance-maintenanceoperatorconfigs
  namespace: "clusterfn"
spec:
  broker: clusterfn
  filters:
  - exact:
      clusterfn: node-maintenance-maintenance
  - exact:
      kind: "MaintenanceOperatorConfig"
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
---
apiVersion: sources.knative.dev/v1
kind: PingSource
metadata:
  name: node-maintenance-sweep
  namespace: "clusterfn"
spec:
  schedule: "*/10 * * * *"
  contentType: application/json
  data: "{}"
  ceOverrides:
    extensions:
      clusterfn: node-maintenance-sweep
  sink:
    ref:
      apiVersion: eventing.knative.dev/v1
      kind: Broker
      name: clusterfn
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: node-maintenance-sweep
  namespace: "clusterfn"
spec:
  broker: clusterfn
  filters:
  - exact:
      clusterfn: node-maintenance-sweep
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
