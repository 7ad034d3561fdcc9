# Rendered by clusterfn manifests, which replaces edits. Checksum: 6a4d7ebc
apiVersion: eventing.knative.dev/v1
kind: Broker
metadata:
  name: volume-claim
  namespace: "clusterfn"
  labels:
    clusterfn.dev/function: volume-claim
---
apiVersion: sources.knative.dev/v1
kind: ApiServerSource
metadata:
  name: volume-claim
  namespace: "clusterfn"
  labels:
    clusterfn.dev/function: volume-claim
spec:
  serviceAccountName: volume-claim-source
  mode: Reference
  resources:
  - apiVersion: "cstor.openebs.io/v1"
    kind: "CStorVolumeConfig"
  - apiVersion: "cstor.openebs.io/v1"
    kind: "CStorVolume"
    selector: {"matchExpressions":[{"key":"clusterfn.dev/changing","operator":"Exists"}]}
  - apiVersion: "cstor.openebs.io/v1"
    kind: "CStorPoolInstance"
    selector: {"matchExpressions":[{"key":"openebs.io/cstor-pool-cluster","operator":"Exists"}]}
  - apiVersion: "cstor.openebs.io/v1"
    kind: "CStorVolumePolicy"
  - apiVersion: "v1"
    kind: "Service"
    selector: {"matchLabels":{"openebs.io/target-service":"cstor-target-svc"}}
  - apiVersion: "apps/v1"
    kind: "Deployment"
    selector: {"matchLabels":{"openebs.io/target":"cstor-target"}}
  - apiVersion: "policy/v1"
    kind: "PodDisruptionBudget"
    selector: {"matchExpressions":[{"key":"openebs.io/cstor-pool-cluster","operator":"Exists"}]}
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: In
      values: ["openebs"]
  ceOverrides:
    extensions:
      clusterfn: "volume-claim"
  sink:
    ref:
      apiVersion: eventing.knative.dev/v1
      kind: Broker
      name: "volume-claim"
---
apiVersion: sources.knative.dev/v1
kind: PingSource
metadata:
  name: volume-claim-sweep
  namespace: "clusterfn"
  labels:
    clusterfn.dev/function: volume-claim
spec:
  schedule: "7 9-59/10 * * * *"
  contentType: application/json
  data: "{}"
  ceOverrides:
    extensions:
      clusterfn: "volume-claim"
  sink:
    ref:
      apiVersion: eventing.knative.dev/v1
      kind: Broker
      name: "volume-claim"
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: volume-claim
  namespace: "clusterfn"
  labels:
    clusterfn.dev/function: volume-claim
spec:
  broker: "volume-claim"
  filters:
  - exact:
      clusterfn: "volume-claim"
  - any:
    - exact:
        kind: "CStorVolumeConfig"
        type: dev.knative.apiserver.ref.add
    - exact:
        kind: "CStorVolumeConfig"
        type: dev.knative.apiserver.ref.update
    - exact:
        kind: "CStorVolume"
    - exact:
        kind: "CStorPoolInstance"
        type: dev.knative.apiserver.ref.add
    - exact:
        kind: "CStorVolumePolicy"
        type: dev.knative.apiserver.ref.add
    - exact:
        kind: "CStorVolumePolicy"
        type: dev.knative.apiserver.ref.update
    - exact:
        kind: "Service"
        type: dev.knative.apiserver.ref.delete
    - exact:
        kind: "Deployment"
        type: dev.knative.apiserver.ref.delete
    - exact:
        kind: "PodDisruptionBudget"
        type: dev.knative.apiserver.ref.add
    - exact:
        kind: "PodDisruptionBudget"
        type: dev.knative.apiserver.ref.delete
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
      name: volume-claim
