apiVersion: v1
kind: Namespace
metadata:
  name: {{quote .Namespace}}
  annotations:
  {{- range $key, $value := keepAnnotations}}
    {{$key}}: {{$value}}
  {{- end}}
