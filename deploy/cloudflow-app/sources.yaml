# Rendered by clusterfn manifests. Edit settings.env, or render again.
apiVersion: sources.knative.dev/v1
kind: ApiServerSource
metadata:
  name: cloudflow-app-cloudflow
  namespace: "clusterfn"
spec:
  serviceAccountName: cloudflow-app-source
  mode: Reference
  resources:
  - apiVersion: "cloudflow.lightbend.com/v1alpha1"
    kind: "CloudflowApplication"
    selector: {"matchLabels":{"app.kubernetes.io/managed-by":"cloudflow"}}
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: In
      values: ["default"]
  ceOverrides:
    extensions:
      clusterfn: cloudflow-app-cloudflow
  sink:
    ref:
      apiVersion: eventing.knative.dev/v1
      kind: Broker
      name: clusterfn
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: cloudflow-app-cloudflowapplications
  namespace: "clusterfn"
spec:
  broker: clusterfn
  filters:
  - exact:
      clusterfn: cloudflow-app-cloudflow
  - exact:
      kind: "CloudflowApplication"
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
---
apiVersion: sources.knative.dev/v1
kind: ApiServerSource
metadata:
  name: cloudflow-app-builtin
  namespace: "clusterfn"
spec:
  serviceAccountName: cloudflow-app-source
  mode: Reference
  resources:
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
      clusterfn: cloudflow-app-builtin
  sink:
    ref:
      apiVersion: eventing.knative.dev/v1
      kind: Broker
      name: clusterfn
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: cloudflow-app-secrets
  namespace: "clusterfn"
spec:
  broker: clusterfn
  filters:
  - exact:
      clusterfn: cloudflow-app-builtin
  - exact:
      kind: "Secret"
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
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: cloudflow-app-configmaps
  namespace: "clusterfn"
spec:
  broker: clusterfn
  filters:
  - exact:
      clusterfn: cloudflow-app-builtin
  - exact:
      kind: "ConfigMap"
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
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: cloudflow-app-pods
  namespace: "clusterfn"
spec:
  broker: clusterfn
  filters:
  - exact:
      clusterfn: cloudflow-app-builtin
  - exact:
      kind: "Pod"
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
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: cloudflow-app-deployments
  namespace: "clusterfn"
spec:
  broker: clusterfn
  filters:
  - exact:
      clusterfn: cloudflow-app-builtin
  - exact:
      kind: "Deployment"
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
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: cloudflow-app-services
  namespace: "clusterfn"
spec:
  broker: clusterfn
  filters:
  - exact:
      clusterfn: cloudflow-app-builtin
  - exact:
      kind: "Service"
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
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: cloudflow-app-roles
  namespace: "clusterfn"
spec:
  broker: clusterfn
  filters:
  - exact:
      clusterfn: cloudflow-app-builtin
  - exact:
      kind: "Role"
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
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: cloudflow-app-rolebindings
  namespace: "clusterfn"
spec:
  broker: clusterfn
  filters:
  - exact:
      clusterfn: cloudflow-app-builtin
  - exact:
      kind: "RoleBinding"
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
---
apiVersion: sources.knative.dev/v1
kind: ApiServerSource
metadata:
  name: cloudflow-app-builtin-b093ce12
  namespace: "clusterfn"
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
      clusterfn: cloudflow-app-builtin-b093ce12
  sink:
    ref:
      apiVersion: eventing.knative.dev/v1
      kind: Broker
      name: clusterfn
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: cloudflow-app-secrets-1a200529
  namespace: "clusterfn"
spec:
  broker: clusterfn
  filters:
  - exact:
      clusterfn: cloudflow-app-builtin-b093ce12
  - exact:
      kind: "Secret"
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
---
apiVersion: sources.knative.dev/v1
kind: PingSource
metadata:
  name: cloudflow-app-sweep
  namespace: "clusterfn"
spec:
  schedule: "*/10 * * * *"
  contentType: application/json
  data: "{}"
  ceOverrides:
    extensions:
      clusterfn: cloudflow-app-sweep
  sink:
    ref:
      apiVersion: eventing.knative.dev/v1
      kind: Broker
      name: clusterfn
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: cloudflow-app-sweep
  namespace: "clusterfn"
spec:
  broker: clusterfn
  filters:
  - exact:
      clusterfn: cloudflow-app-sweep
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
