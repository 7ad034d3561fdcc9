# Rendered by clusterfn manifests. Edit settings.env, or render again.
apiVersion: sources.knative.dev/v1
kind: ApiServerSource
metadata:
  name: expand-template-infrastructure-objects
  namespace: "clusterfn"
spec:
  serviceAccountName: expand-template-source
  mode: Resource
  resources:
  - apiVersion: "infrastructure.cluster.x-k8s.io/v1beta1"
    kind: "ByoMachine"
  namespaceSelector: {}
  ceOverrides:
    extensions:
      clusterfn: expand-template-infrastructure-objects
  sink:
    ref:
      apiVersion: eventing.knative.dev/v1
      kind: Broker
      name: clusterfn
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: expand-template-byomachines
  namespace: "clusterfn"
spec:
  broker: clusterfn
  filters:
  - exact:
      clusterfn: expand-template-infrastructure-objects
  - exact:
      kind: "ByoMachine"
  - any:
    - exact:
        type: dev.knative.apiserver.resource.add
    - exact:
        type: dev.knative.apiserver.resource.update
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
---
apiVersion: sources.knative.dev/v1
kind: ApiServerSource
metadata:
  name: expand-template-infrastructure
  namespace: "clusterfn"
spec:
  serviceAccountName: expand-template-source
  mode: Reference
  resources:
  - apiVersion: "infrastructure.cluster.x-k8s.io/v1beta1"
    kind: "K8sInstallerConfigTemplate"
  - apiVersion: "infrastructure.cluster.x-k8s.io/v1beta1"
    kind: "K8sInstallerConfig"
  namespaceSelector: {}
  ceOverrides:
    extensions:
      clusterfn: expand-template-infrastructure
  sink:
    ref:
      apiVersion: eventing.knative.dev/v1
      kind: Broker
      name: clusterfn
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: expand-template-k8sinstallerconfigtemplates
  namespace: "clusterfn"
spec:
  broker: clusterfn
  filters:
  - exact:
      clusterfn: expand-template-infrastructure
  - exact:
      kind: "K8sInstallerConfigTemplate"
  - any:
    - exact:
        type: dev.knative.apiserver.ref.add
    - exact:
        type: dev.knative.apiserver.ref.update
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
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: expand-template-k8sinstallerconfigs
  namespace: "clusterfn"
spec:
  broker: clusterfn
  filters:
  - exact:
      clusterfn: expand-template-infrastructure
  - exact:
      kind: "K8sInstallerConfig"
  - any:
    - exact:
        type: dev.knative.apiserver.ref.delete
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
---
apiVersion: sources.knative.dev/v1
kind: PingSource
metadata:
  name: expand-template-sweep
  namespace: "clusterfn"
spec:
  schedule: "*/10 * * * *"
  contentType: application/json
  data: "{}"
  ceOverrides:
    extensions:
      clusterfn: expand-template-sweep
  sink:
    ref:
      apiVersion: eventing.knative.dev/v1
      kind: Broker
      name: clusterfn
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: expand-template-sweep
  namespace: "clusterfn"
spec:
  broker: clusterfn
  filters:
  - exact:
      clusterfn: expand-template-sweep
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
