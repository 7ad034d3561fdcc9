# Rendered by clusterfn manifests. Edit settings.env, or render again.
apiVersion: sources.knative.dev/v1
kind: ApiServerSource
metadata:
  name: volume-claim-cstorvolumeconfigs
  namespace: "clusterfn"
spec:
  serviceAccountName: volume-claim-source
  mode: Reference
  resources:
  - apiVersion: "cstor.openebs.io/v1"
    kind: "CStorVolumeConfig"
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: In
      values: ["openebs"]
  ceOverrides:
    extensions:
      clusterfn: volume-claim-cstorvolumeconfigs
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
      clusterfn: volume-claim-cstorvolumeconfigs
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
  name: volume-claim-cstorvolumes
  namespace: "clusterfn"
spec:
  serviceAccountName: volume-claim-source
  mode: Reference
  resources:
  - apiVersion: "cstor.openebs.io/v1"
    kind: "CStorVolume"
    selector: {"matchExpressions":[{"key":"clusterfn.dev/changing","operator":"Exists"}]}
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: In
      values: ["openebs"]
  ceOverrides:
    extensions:
      clusterfn: volume-claim-cstorvolumes
  sink:
    ref:
      apiVersion: eventing.knative.dev/v1
      kind: Broker
      name: clusterfn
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
      clusterfn: volume-claim-cstorvolumes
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
  name: volume-claim-cstorpoolinstances
  namespace: "clusterfn"
spec:
  serviceAccountName: volume-claim-source
  mode: Reference
  resources:
  - apiVersion: "cstor.openebs.io/v1"
    kind: "CStorPoolInstance"
    selector: {"matchExpressions":[{"key":"openebs.io/cstor-pool-cluster","operator":"Exists"}]}
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: In
      values: ["openebs"]
  ceOverrides:
    extensions:
      clusterfn: volume-claim-cstorpoolinstances
  sink:
    ref:
      apiVersion: eventing.knative.dev/v1
      kind: Broker
      name: clusterfn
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
      clusterfn: volume-claim-cstorpoolinstances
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
apiVersion: sources.knative.dev/v1
kind: ApiServerSource
metadata:
  name: volume-claim-cstorvolumepolicies
  namespace: "clusterfn"
spec:
  serviceAccountName: volume-claim-source
  mode: Reference
  resources:
  - apiVersion: "cstor.openebs.io/v1"
    kind: "CStorVolumePolicy"
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: In
      values: ["openebs"]
  ceOverrides:
    extensions:
      clusterfn: volume-claim-cstorvolumepolicies
  sink:
    ref:
      apiVersion: eventing.knative.dev/v1
      kind: Broker
      name: clusterfn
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
      clusterfn: volume-claim-cstorvolumepolicies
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
  name: volume-claim-services
  namespace: "clusterfn"
spec:
  serviceAccountName: volume-claim-source
  mode: Reference
  resources:
  - apiVersion: "v1"
    kind: "Service"
    selector: {"matchLabels":{"openebs.io/target-service":"cstor-target-svc"}}
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: In
      values: ["openebs"]
  ceOverrides:
    extensions:
      clusterfn: volume-claim-services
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
      clusterfn: volume-claim-services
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
apiVersion: sources.knative.dev/v1
kind: ApiServerSource
metadata:
  name: volume-claim-deployments
  namespace: "clusterfn"
spec:
  serviceAccountName: volume-claim-source
  mode: Reference
  resources:
  - apiVersion: "apps/v1"
    kind: "Deployment"
    selector: {"matchLabels":{"openebs.io/target":"cstor-target"}}
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: In
      values: ["openebs"]
  ceOverrides:
    extensions:
      clusterfn: volume-claim-deployments
  sink:
    ref:
      apiVersion: eventing.knative.dev/v1
      kind: Broker
      name: clusterfn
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
      clusterfn: volume-claim-deployments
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
apiVersion: sources.knative.dev/v1
kind: ApiServerSource
metadata:
  name: volume-claim-poddisruptionbudgets
  namespace: "clusterfn"
spec:
  serviceAccountName: volume-claim-source
  mode: Reference
  resources:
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
      clusterfn: volume-claim-poddisruptionbudgets
  sink:
    ref:
      apiVersion: eventing.knative.dev/v1
      kind: Broker
      name: clusterfn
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
      clusterfn: volume-claim-poddisruptionbudgets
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
