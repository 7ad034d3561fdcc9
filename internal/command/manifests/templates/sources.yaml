{{- define "sink"}}
  ceOverrides:
    extensions:
      clusterfn: {{quote .Name}}
  sink:
    ref:
      apiVersion: eventing.knative.dev/v1
      kind: Broker
      name: {{quote .BrokerName}}
{{- end}}
{{- define "place"}}
  namespace: {{quote .Namespace}}
  {{- template "labels" .}}
{{- end}}
{{- if not .Options.Broker -}}
apiVersion: eventing.knative.dev/v1
kind: Broker
metadata:
  name: {{.BrokerName}}
  namespace: {{quote .Namespace}}
  {{- template "labels" .}}
  {{- with .Options.BrokerClass}}
  annotations:
    eventing.knative.dev/broker.class: {{quote .}}
  {{- end}}
{{- with .Config}}
spec:
  config: {{quote .}}
{{- end}}
---
{{end}}
{{- range .Sources -}}
apiVersion: sources.knative.dev/v1
kind: ApiServerSource
metadata:
  name: {{.Name}}
  {{- template "place" $}}
spec:
  serviceAccountName: {{$.SourceAccount}}
  mode: {{if .WithObject}}Resource{{else}}Reference{{end}}
  resources:
  {{- range .Resources}}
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
  {{- template "sink" $}}
---
{{end -}}
apiVersion: sources.knative.dev/v1
kind: PingSource
metadata:
  name: {{.PingName}}
  {{- template "place" .}}
spec:
  schedule: {{quote .Schedule}}
  contentType: application/json
  data: "{}"
  {{- template "sink" .}}
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: {{.Name}}
  {{- template "place" .}}
spec:
  broker: {{quote .BrokerName}}
  filters:
  - exact:
      clusterfn: {{quote .Name}}
  - any:
    {{- range .Matches}}
    - exact:
        {{- with .Kind}}
        kind: {{quote .}}
        {{- end}}
        {{- with .Namespace}}
        namespace: {{quote .}}
        {{- end}}
        {{- with .Name}}
        name: {{quote .}}
        {{- end}}
        {{- with .Type}}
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
      name: {{.Name}}
