# Rendered by clusterfn manifests, which replaces edits. Checksum: 74cec903
{{- /*
A ServiceAccount with its roles and bindings. rules is a list of maps from a namespace to its rules, in which ""
is the whole cluster. namespaces says what the placeholders among those stand for.
*/}}
{{- define "clusterfn.account" }}
{{- $home := .root.Release.Namespace }}
{{- $rules := dict }}
{{- range .rules }}
  {{- range $written, $more := . }}
    {{- range dig $written (list $written) (default dict $.namespaces) }}
      {{- $_ := set $rules . (concat (dig . list $rules) $more | uniq) }}
    {{- end }}
  {{- end }}
{{- end }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ .name }}
  namespace: {{ quote $home }}
  labels: {{ toJson .labels }}
{{- range $namespace, $granted := $rules }}
{{- $kind := ternary "ClusterRole" "Role" (empty $namespace) }}
{{- $metadata := dict "name" (print $home "-" $.name) "labels" $.labels }}
{{- with $namespace }}{{ $_ := set $metadata "namespace" . }}{{ end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata:
  {{- toYaml $metadata | nindent 2 }}
rules:
{{ toYaml $granted }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata:
  {{- toYaml $metadata | nindent 2 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {{ $kind }}
  name: {{ quote $metadata.name }}
subjects:
- kind: ServiceAccount
  name: {{ $.name }}
  namespace: {{ quote $home }}
{{- end }}
{{- end }}

{{- /* One rule in one namespace, as such a map in JSON. It takes a list: namespace, API group, resource, verbs and names. */}}
{{- define "clusterfn.rule" }}
  {{- $rule := dict "apiGroups" (slice . 1 2) "resources" (slice . 2 3) "verbs" (index . 3 | splitList " ") }}
  {{- with slice . 4 }}{{ $_ := set $rule "resourceNames" . }}{{ end }}
  {{- dict (first .) (list $rule) | toJson }}
{{- end }}
