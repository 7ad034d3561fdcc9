# Rendered by clusterfn manifests, which replaces edits. Checksum: 867ba411
apiVersion: eventing.knative.dev/v1
kind: Broker
metadata:
  name: annotate-pv
  namespace: "clusterfn"
  labels:
    clusterfn.dev/function: annotate-pv
---
apiVersion: sources.knative.dev/v1
kind: ApiServerSource
metadata:
  name: annotate-pv
  namespace: "clusterfn"
  labels:
    clusterfn.dev/function: annotate-pv
spec:
  serviceAccountName: annotate-pv-source
  mode: Resource
  resources:
  - apiVersion: "v1"
    kind: "PersistentVolume"
  - apiVersion: "storage.k8s.io/v1"
    kind: "CSIDriver"
  ceOverrides:
    extensions:
      clusterfn: "annotate-pv"
  sink:
    ref:
      apiVersion: eventing.knative.dev/v1
      kind: Broker
      name: "annotate-pv"
---
apiVersion: sources.knative.dev/v1
kind: PingSource
metadata:
  name: annotate-pv-sweep
  namespace: "clusterfn"
  labels:
    clusterfn.dev/function: annotate-pv
spec:
  schedule: "55 7-59/10 * * * *"
  contentType: application/json
  data: "{}"
  ceOverrides:
    extensions:
      clusterfn: "annotate-pv"
  sink:
    ref:
      apiVersion: eventing.knative.dev/v1
      kind: Broker
      name: "annotate-pv"
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: annotate-pv
  namespace: "clusterfn"
  labels:
    clusterfn.dev/function: annotate-pv
spec:
  broker: "annotate-pv"
  filters:
  - exact:
      clusterfn: "annotate-pv"
  - any:
    - exact:
        kind: "PersistentVolume"
        type: dev.knative.apiserver.resource.add
    - exact:
        kind: "PersistentVolume"
        type: dev.knative.apiserver.resource.update
    - exact:
        kind: "CSIDriver"
        type: dev.knative.apiserver.resource.add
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
      name: annotate-pv
