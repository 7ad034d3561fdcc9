# Rendered by clusterfn manifests. Edit settings.env, or render again.
apiVersion: sources.knative.dev/v1
kind: ApiServerSource
metadata:
  name: expand-template-byomachines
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
      clusterfn: expand-template-byomachines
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
      clusterfn: expand-template-byomachines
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
  name: expand-template-k8sinstallerconfigtemplates
  namespace: "clusterfn"
spec:
  serviceAccountName: expand-template-source
  mode: Reference
  resources:
  - apiVersion: "infrastructure.cluster.x-k8s.io/v1beta1"
    kind: "K8sInstallerConfigTemplate"
  namespaceSelector: {}
  ceOverrides:
    extensions:
      clusterfn: expand-template-k8sinstallerconfigtemplates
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
      clusterfn: expand-template-k8sinstallerconfigtemplates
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
apiVersion: sources.knative.dev/v1
kind: ApiServerSource
metadata:
  name: expand-template-k8sinstallerconfigs
  namespace: "clusterfn"
spec:
  serviceAccountName: expand-template-source
  mode: Reference
  resources:
  - apiVersion: "infrastructure.cluster.x-k8s.io/v1beta1"
    kind: "K8sInstallerConfig"
  namespaceSelector: {}
  ceOverrides:
    extensions:
      clusterfn: expand-template-k8sinstallerconfigs
  sink:
    ref:
      apiVersion: eventing.knative.dev/v1
      kind: Broker
      name: clusterfn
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
      clusterfn: expand-template-k8sinstallerconfigs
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
kind: ApiServerSource
metadata:
  name: expand-template-machines
  namespace: "clusterfn"
spec:
  serviceAccountName: expand-template-source
  mode: Resource
  resources:
  - apiVersion: "cluster.x-k8s.io/v1beta1"
    kind: "Machine"
  namespaceSelector: {}
  ceOverrides:
    extensions:
      clusterfn: expand-template-machines
  sink:
    ref:
      apiVersion: eventing.knative.dev/v1
      kind: Broker
      name: clusterfn
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: expand-template-machines
  namespace: "clusterfn"
spec:
  broker: clusterfn
  filters:
  - exact:
      clusterfn: expand-template-machines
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
  name: expand-template-clusters
  namespace: "clusterfn"
spec:
  serviceAccountName: expand-template-source
  mode: Resource
  resources:
  - apiVersion: "cluster.x-k8s.io/v1beta1"
    kind: "Cluster"
  namespaceSelector: {}
  ceOverrides:
    extensions:
      clusterfn: expand-template-clusters
  sink:
    ref:
      apiVersion: eventing.knative.dev/v1
      kind: Broker
      name: clusterfn
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: expand-template-clusters
  namespace: "clusterfn"
spec:
  broker: clusterfn
  filters:
  - exact:
      clusterfn: expand-template-clusters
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
