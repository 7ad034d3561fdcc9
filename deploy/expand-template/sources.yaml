# Rendered by clusterfn manifests, which replaces edits. Checksum: e65dbec3
apiVersion: eventing.knative.dev/v1
kind: Broker
metadata:
  name: expand-template
  namespace: "clusterfn"
  labels:
    clusterfn.dev/function: expand-template
---
apiVersion: sources.knative.dev/v1
kind: ApiServerSource
metadata:
  name: expand-template
  namespace: "clusterfn"
  labels:
    clusterfn.dev/function: expand-template
spec:
  serviceAccountName: expand-template-source
  mode: Resource
  resources:
  - apiVersion: "infrastructure.cluster.x-k8s.io/v1beta1"
    kind: "ByoMachine"
  - apiVersion: "infrastructure.cluster.x-k8s.io/v1beta1"
    kind: "K8sInstallerConfigTemplate"
  - apiVersion: "infrastructure.cluster.x-k8s.io/v1beta1"
    kind: "K8sInstallerConfig"
  - apiVersion: "v1"
    kind: "Namespace"
  namespaceSelector: {}
  ceOverrides:
    extensions:
      clusterfn: "expand-template"
  sink:
    ref:
      apiVersion: eventing.knative.dev/v1
      kind: Broker
      name: "expand-template"
---
apiVersion: sources.knative.dev/v1
kind: PingSource
metadata:
  name: expand-template-sweep
  namespace: "clusterfn"
  labels:
    clusterfn.dev/function: expand-template
spec:
  schedule: "37 4-59/10 * * * *"
  contentType: application/json
  data: "{}"
  ceOverrides:
    extensions:
      clusterfn: "expand-template"
  sink:
    ref:
      apiVersion: eventing.knative.dev/v1
      kind: Broker
      name: "expand-template"
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: expand-template
  namespace: "clusterfn"
  labels:
    clusterfn.dev/function: expand-template
spec:
  broker: "expand-template"
  filters:
  - exact:
      clusterfn: "expand-template"
  - any:
    - exact:
        kind: "ByoMachine"
        type: dev.knative.apiserver.resource.add
    - exact:
        kind: "ByoMachine"
        type: dev.knative.apiserver.resource.update
    - exact:
        kind: "K8sInstallerConfigTemplate"
        type: dev.knative.apiserver.resource.add
    - exact:
        kind: "K8sInstallerConfigTemplate"
        type: dev.knative.apiserver.resource.update
    - exact:
        kind: "K8sInstallerConfig"
        type: dev.knative.apiserver.resource.delete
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
      name: expand-template
