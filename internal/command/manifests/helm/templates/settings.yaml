{{- range $f := include "clusterfn.functions" . | fromJson }}
{{- range $name, $data := dict $f.settingsName $f.settings $f.filesName $f.files }}
{{- if or $data (eq $name $f.settingsName) }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ $name }}
  namespace: {{ quote $.Release.Namespace }}
  labels:
    clusterfn.dev/function: {{ $f.name }}
  annotations:
    # If an upgrade's pods cannot start, the old ones serve on, and must be able to start again from their settings.
    helm.sh/resource-policy: keep
data:
  {{- toYaml $data | nindent 2 }}
{{- end }}
{{- end }}
{{- end }}
