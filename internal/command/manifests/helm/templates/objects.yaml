{{- /* Gathers the objects of each enabled function from functions/NAME.yaml, by kind, namespace and name. */}}
{{- $all := dict }}
{{- range $name, $chosen := .Values.functions }}
  {{- if $chosen.enabled }}
    {{- $f := dict "root" $ "name" $name "chosen" $chosen "all" $all }}
    {{- $_ := set $f "declared" ($.Files.Get (printf "functions/%s.yaml" $name) | fromYaml) }}
    {{- include "clusterfn.readSettings" $f }}
    {{- $objects := get $f.declared.objects $.Values.runtime }}
    {{- $sources := list }}
    {{- range $variable, $atHome := $f.declared.sourcesAtHome }}
      {{- if and (eq $.Values.runtime "knative") (deepEqual (get $f.places (printf "$(%s)" $variable)) (list $.Release.Namespace)) }}
        {{- $sources = $atHome }}
      {{- end }}
    {{- end }}
    {{- range concat $sources $objects.function (ternary $objects.doctor list (eq true $.Values.doctor.enabled)) }}
      {{- if or (ne .kind "ApiServerSource") (not $sources) (has . $sources) }}
        {{- include "clusterfn.add" (dict "f" $f "object" .) }}
      {{- end }}
    {{- end }}
  {{- end }}
{{- end }}
{{- if .Values.monitoring.enabled }}
  {{- range .Files.Get "monitoring.yaml" | fromYamlArray }}
    {{- $object := toJson . | replace "$(CLUSTERFN_NAMESPACE)" $.Release.Namespace | fromJson }}
    {{- with $.Values.monitoring.labels }}{{ $_ := set $object.metadata "labels" . }}{{ end }}
    {{- $_ := set $all $object.kind $object }}
  {{- end }}
{{- end }}
{{- range $all }}
---
{{ toYaml . }}
{{- end }}
