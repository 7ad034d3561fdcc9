# Rendered by clusterfn manifests, which replaces edits. Checksum: ac36f567
apiVersion: eventing.knative.dev/v1
kind: Broker
metadata:
  name: cloudflow-app
  namespace: "clusterfn"
  labels:
    clusterfn.dev/function: cloudflow-app
---
apiVersion: sources.knative.dev/v1
kind: ApiServerSource
metadata:
  name: cloudflow-app
  namespace: "clusterfn"
  labels:
    clusterfn.dev/function: cloudflow-app
spec:
  serviceAccountName: cloudflow-app-source
  mode: Reference
  resources:
  - apiVersion: "cloudflow.lightbend.com/v1alpha1"
    kind: "CloudflowApplication"
    selector: {"matchLabels":{"app.kubernetes.io/managed-by":"cloudflow"}}
  - apiVersion: "v1"
    kind: "Secret"
    selector: {"matchLabels":{"app.kubernetes.io/managed-by":"cloudflow"}}
  - apiVersion: "v1"
    kind: "ConfigMap"
    selector: {"matchLabels":{"app.kubernetes.io/managed-by":"cloudflow"}}
  - apiVersion: "v1"
    kind: "Pod"
    selector: {"matchLabels":{"app.kubernetes.io/managed-by":"cloudflow"}}
  - apiVersion: "apps/v1"
    kind: "Deployment"
    selector: {"matchLabels":{"app.kubernetes.io/managed-by":"cloudflow"}}
  - apiVersion: "v1"
    kind: "Service"
    selector: {"matchLabels":{"app.kubernetes.io/managed-by":"cloudflow"}}
  - apiVersion: "rbac.authorization.k8s.io/v1"
    kind: "Role"
    selector: {"matchLabels":{"app.kubernetes.io/managed-by":"cloudflow"}}
  - apiVersion: "rbac.authorization.k8s.io/v1"
    kind: "RoleBinding"
    selector: {"matchLabels":{"app.kubernetes.io/managed-by":"cloudflow"}}
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: In
      values: ["default"]
  ceOverrides:
    extensions:
      clusterfn: "cloudflow-app"
  sink:
    ref:
      apiVersion: eventing.knative.dev/v1
      kind: Broker
      name: "cloudflow-app"
---
apiVersion: sources.knative.dev/v1
kind: ApiServerSource
metadata:
  name: cloudflow-app-secrets
  namespace: "clusterfn"
  labels:
    clusterfn.dev/function: cloudflow-app
spec:
  serviceAccountName: cloudflow-app-source
  mode: Reference
  resources:
  - apiVersion: "v1"
    kind: "Secret"
    selector: {"matchExpressions":[{"key":"cloudflow.lightbend.com/kafka-cluster-name","operator":"Exists"}]}
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: In
      values: ["clusterfn"]
  ceOverrides:
    extensions:
      clusterfn: "cloudflow-app"
  sink:
    ref:
      apiVersion: eventing.knative.dev/v1
      kind: Broker
      name: "cloudflow-app"
---
apiVersion: sources.knative.dev/v1
kind: PingSource
metadata:
  name: cloudflow-app-sweep
  namespace: "clusterfn"
  labels:
    clusterfn.dev/function: cloudflow-app
spec:
  schedule: "34 2-59/10 * * * *"
  contentType: application/json
  data: "{}"
  ceOverrides:
    extensions:
      clusterfn: "cloudflow-app"
  sink:
    ref:
      apiVersion: eventing.knative.dev/v1
      kind: Broker
      name: "cloudflow-app"
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: cloudflow-app
  namespace: "clusterfn"
  labels:
    clusterfn.dev/function: cloudflow-app
spec:
  broker: "cloudflow-app"
  filters:
  - exact:
      clusterfn: "cloudflow-app"
  - any:
    - exact:
        kind: "CloudflowApplication"
    - exact:
        kind: "Secret"
    - exact:
        kind: "ConfigMap"
    - exact:
        kind: "Pod"
    - exact:
        kind: "Deployment"
    - exact:
        kind: "Service"
    - exact:
        kind: "Role"
    - exact:
        kind: "RoleBinding"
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
      name: cloudflow-app
