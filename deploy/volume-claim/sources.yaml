# Rendered by clusterfn manifests. Edit settings.env, or render again.
apiVersion: sources.knative.dev/v1
kind: ApiServerSource
metadata:
  name: volume-claim-cstor
  namespace: "clusterfn"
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
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: In
      values: ["openebs"]
  ceOverrides:
    extensions:
      clusterfn: volume-claim-cstor
  sink:
    ref:
      apiVersion: eventing.knative.dev/v1
      kind: Broker
      name: clusterfn
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: volume-claim-cstorvolumeconfigs
  namespace: "clusterfn"
spec:
  broker: clusterfn
  filters:
  - exact:
      clusterfn: volume-claim-cstor
  - exact:
      kind: "CStorVolumeConfig"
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
      name: volume-claim
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: volume-claim-cstorvolumes
  namespace: "clusterfn"
spec:
  broker: clusterfn
  filters:
  - exact:
      clusterfn: volume-claim-cstor
  - exact:
      kind: "CStorVolume"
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
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: volume-claim-cstorpoolinstances
  namespace: "clusterfn"
spec:
  broker: clusterfn
  filters:
  - exact:
      clusterfn: volume-claim-cstor
  - exact:
      kind: "CStorPoolInstance"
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
      name: volume-claim
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: volume-claim-cstorvolumepolicies
  namespace: "clusterfn"
spec:
  broker: clusterfn
  filters:
  - exact:
      clusterfn: volume-claim-cstor
  - exact:
      kind: "CStorVolumePolicy"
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
      name: volume-claim
---
apiVersion: sources.knative.dev/v1
kind: ApiServerSource
metadata:
  name: volume-claim-builtin
  namespace: "clusterfn"
spec:
  serviceAccountName: volume-claim-source
  mode: Reference
  resources:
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
      clusterfn: volume-claim-builtin
  sink:
    ref:
      apiVersion: eventing.knative.dev/v1
      kind: Broker
      name: clusterfn
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: volume-claim-services
  namespace: "clusterfn"
spec:
  broker: clusterfn
  filters:
  - exact:
      clusterfn: volume-claim-builtin
  - exact:
      kind: "Service"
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
      name: volume-claim
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: volume-claim-deployments
  namespace: "clusterfn"
spec:
  broker: clusterfn
  filters:
  - exact:
      clusterfn: volume-claim-builtin
  - exact:
      kind: "Deployment"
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
      name: volume-claim
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: volume-claim-poddisruptionbudgets
  namespace: "clusterfn"
spec:
  broker: clusterfn
  filters:
  - exact:
      clusterfn: volume-claim-builtin
  - exact:
      kind: "PodDisruptionBudget"
  - any:
    - exact:
        type: dev.knative.apiserver.ref.add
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
      name: volume-claim
---
apiVersion: sources.knative.dev/v1
kind: PingSource
metadata:
  name: volume-claim-sweep
  namespace: "clusterfn"
spec:
  schedule: "*/10 * * * *"
  contentType: application/json
  data: "{}"
  ceOverrides:
    extensions:
      clusterfn: volume-claim-sweep
  sink:
    ref:
      apiVersion: eventing.knative.dev/v1
      kind: Broker
      name: clusterfn
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: volume-claim-sweep
  namespace: "clusterfn"
spec:
  broker: clusterfn
  filters:
  - exact:
      clusterfn: volume-claim-sweep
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
