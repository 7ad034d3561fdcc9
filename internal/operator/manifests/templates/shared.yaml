apiVersion: v1
kind: Namespace
metadata:
  name: {{quote .Namespace}}
  annotations:
  {{- range $key, $value := keepAnnotations}}
    {{$key}}: {{$value}}
  {{- end}}
{{- if not .Broker}}
---
apiVersion: eventing.knative.dev/v1
kind: Broker
metadata:
  name: {{.BrokerName}}
  namespace: {{quote .Namespace}}
  {{- with .BrokerClass}}
  annotations:
    eventing.knative.dev/broker.class: {{quote .}}
  {{- end}}
{{- end}}
