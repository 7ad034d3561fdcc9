# Rendered by clusterfn manifests. Edit settings.env, or render again.
apiVersion: sources.knative.dev/v1
kind: ApiServerSource
metadata:
  name: annotate-pv-builtin-objects
  namespace: "clusterfn"
spec:
  serviceAccountName: annotate-pv-source
  mode: Resource
  resources:
  - apiVersion: "v1"
    kind: "PersistentVolume"
  ceOverrides:
    extensions:
      clusterfn: annotate-pv-builtin-objects
  sink:
    ref:
      apiVersion: eventing.knative.dev/v1
      kind: Broker
      name: clusterfn
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: annotate-pv-persistentvolumes
  namespace: "clusterfn"
spec:
  broker: clusterfn
  filters:
  - exact:
      clusterfn: annotate-pv-builtin-objects
  - exact:
      kind: "PersistentVolume"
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
      name: annotate-pv
---
apiVersion: sources.knative.dev/v1
kind: ApiServerSource
metadata:
  name: annotate-pv-storage
  namespace: "clusterfn"
spec:
  serviceAccountName: annotate-pv-source
  mode: Reference
  resources:
  - apiVersion: "storage.k8s.io/v1"
    kind: "CSIDriver"
  ceOverrides:
    extensions:
      clusterfn: annotate-pv-storage
  sink:
    ref:
      apiVersion: eventing.knative.dev/v1
      kind: Broker
      name: clusterfn
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: annotate-pv-csidrivers
  namespace: "clusterfn"
spec:
  broker: clusterfn
  filters:
  - exact:
      clusterfn: annotate-pv-storage
  - exact:
      kind: "CSIDriver"
  - any:
    - exact:
        type: dev.knative.apiserver.ref.add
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
      name: annotate-pv
---
apiVersion: sources.knative.dev/v1
kind: PingSource
metadata:
  name: annotate-pv-sweep
  namespace: "clusterfn"
spec:
  schedule: "*/10 * * * *"
  contentType: application/json
  data: "{}"
  ceOverrides:
    extensions:
      clusterfn: annotate-pv-sweep
  sink:
    ref:
      apiVersion: eventing.knative.dev/v1
      kind: Broker
      name: clusterfn
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: annotate-pv-sweep
  namespace: "clusterfn"
spec:
  broker: clusterfn
  filters:
  - exact:
      clusterfn: annotate-pv-sweep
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
      name: annotate-pv
