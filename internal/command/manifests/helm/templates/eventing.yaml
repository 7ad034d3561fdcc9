{{- define "clusterfn.eventMetadata" -}}
namespace: {{ quote .root.Release.Namespace }}
labels:
  {{- include "clusterfn.labels" .group | nindent 2 }}
{{- end }}

{{- define "clusterfn.sink" -}}
ceOverrides:
  extensions:
    clusterfn: {{ quote .group.name }}
sink:
  ref:
    apiVersion: eventing.knative.dev/v1
    kind: Broker
    name: {{ quote .broker }}
{{- end }}

{{- if eq .Values.runtime "knative" }}
{{- $broker := .Files.Get "broker.yaml" | fromYaml | toJson | replace "$(CLUSTERFN_NAMESPACE)" .Release.Namespace | fromJson }}
{{- range $group := include "clusterfn.groups" . | fromJson }}
{{- $this := dict "root" $ "group" $group "broker" ($broker.existing | default $group.name) }}
{{- if not $broker.existing }}
---
apiVersion: eventing.knative.dev/v1
kind: Broker
metadata:
  name: {{ $group.name }}
  namespace: {{ quote $.Release.Namespace }}
  labels:
    {{- include "clusterfn.labels" $group | nindent 4 }}
  {{- with $broker.class }}
  annotations:
    eventing.knative.dev/broker.class: {{ quote . }}
  {{- end }}
{{- with $broker.config }}
spec:
  config: {{ toJson . }}
{{- end }}
{{- end }}
{{- range $name, $source := include "clusterfn.sources" $this | fromJson }}
---
apiVersion: sources.knative.dev/v1
kind: ApiServerSource
metadata:
  name: {{ $name }}
  {{- include "clusterfn.eventMetadata" $this | nindent 2 }}
spec:
  serviceAccountName: {{ $group.name }}-source
  mode: {{ ternary "Resource" "Reference" $source.withObject }}
  resources:
  {{- range $source.resources }}
  - {{ pick . "apiVersion" "kind" "selector" | toJson }}
  {{- end }}
  {{- if $source.wide }}
  namespaceSelector: {}
  {{- else if $source.namespaces }}
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: In
      values: {{ toJson $source.namespaces }}
  {{- end }}
  {{- include "clusterfn.sink" $this | nindent 2 }}
{{- end }}
---
apiVersion: sources.knative.dev/v1
kind: PingSource
metadata:
  name: {{ $group.name }}-sweep
  {{- include "clusterfn.eventMetadata" $this | nindent 2 }}
spec:
  schedule: {{ include "clusterfn.pingSchedule" $group | quote }}
  contentType: application/json
  data: "{}"
  {{- include "clusterfn.sink" $this | nindent 2 }}
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: {{ $group.name }}
  {{- include "clusterfn.eventMetadata" $this | nindent 2 }}
spec:
  broker: {{ quote $this.broker }}
  filters:
  - exact:
      clusterfn: {{ quote $group.name }}
  - any:
    {{- range include "clusterfn.matches" $this | fromJsonArray }}
    - exact: {{ toJson . }}
    {{- end }}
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
      name: {{ $group.name }}
{{- end }}
{{- end }}
