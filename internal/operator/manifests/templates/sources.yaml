{{- range $i, $source := .Sources}}
{{- if $i}}
---
{{end -}}
apiVersion: sources.knative.dev/v1
kind: {{if .Scope}}ApiServerSource{{else}}PingSource{{end}}
metadata:
  name: {{.Name}}
  namespace: {{quote $.Namespace}}
spec:
  {{- with .Scope}}
  serviceAccountName: {{$.Function.SourceAccount}}
  mode: {{if .WithObject}}Resource{{else}}Reference{{end}}
  resources:
  {{- range $source.Triggers}}
  - apiVersion: {{quote .Kind.APIVersion}}
    kind: {{quote .Kind.Name}}
    {{- with .Selector}}
    selector: {{quote .}}
    {{- end}}
  {{- end}}
  {{- if .Namespaces}}
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: In
      values: {{quote .Namespaces}}
  {{- else if .Namespaced}}
  namespaceSelector: {}
  {{- end}}
  {{- else}}
  schedule: "*/{{sweepMinutes}} * * * *"
  contentType: application/json
  data: "{}"
  {{- end}}
  ceOverrides:
    extensions:
      clusterfn: {{.Name}}
  sink:
    ref:
      apiVersion: eventing.knative.dev/v1
      kind: Broker
      name: {{$.BrokerName}}
{{- range .Triggers}}
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: {{.Name}}
  namespace: {{quote $.Namespace}}
spec:
  broker: {{$.BrokerName}}
  filters:
  - exact:
      clusterfn: {{$source.Name}}
  {{- with .Kind.Name}}
  - exact:
      kind: {{quote .}}
  {{- end}}
  {{- with .Types}}
  - any:
    {{- range .}}
    - exact:
        type: {{.}}
    {{- end}}
  {{- end}}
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
      name: {{$.Name}}
{{- end}}
{{- end}}
