{{- /* The further objects that a function declares, once for each namespace that theirs stands for. */}}
{{- range $f := include "clusterfn.functions" . | fromJson }}
{{- range $object := $f.objects }}
{{- $written := dig "metadata" "namespace" "" $object }}
{{- range dig $written (list $written) $f.namespaces }}
{{- with . }}{{ $_ := set $object.metadata "namespace" . }}{{ end }}
---
{{ merge (dict "metadata" (dict "labels" (dict "clusterfn.dev/function" $f.name))) $object | toYaml }}
{{- end }}
{{- end }}
{{- end }}
