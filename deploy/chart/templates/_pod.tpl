# Rendered by clusterfn manifests, which replaces edits. Checksum: ef518a2e
{{- define "clusterfn.labels" -}}
clusterfn.dev/function: {{ .name }}
{{- if .shared }}
clusterfn.dev/group: {{ .name }}
{{- end }}
{{- end }}

{{- define "clusterfn.image" }}
  {{- $registry := required "registry: say where the images are, as in --set registry=registry.example.com/clusterfn" .root.Values.registry }}
  {{- printf "%s/%s" (trimSuffix "/" (default "" $registry)) .image }}
  {{- /* A values file gives a number as a float, which only toJson prints whole. */}}
  {{- with .root.Values.tag }}:{{ toJson . | trimAll "\"" }}{{ end }}
  {{- with .digest }}@{{ . }}{{ end }}
{{- end }}

{{- /* Where a pod runs, and how it pulls. Knative refuses a nodeSelector unless a feature flag is on, so linux is optional. */}}
{{- define "clusterfn.placement" -}}
enableServiceLinks: false
{{- with merge (deepCopy (default dict .values.nodeSelector)) (ternary (dict "kubernetes.io/os" "linux") dict .linux) }}
nodeSelector: {{ toJson . }}
{{- end }}
{{- range $field, $value := pick .values "tolerations" "affinity" "priorityClassName" }}
{{- if $value }}
{{ $field }}: {{ toJson $value }}
{{- end }}
{{- end }}
{{- with .root.Values.imagePullSecrets }}
imagePullSecrets:
{{- range . }}
- name: {{ if kindIs "string" . }}{{ quote . }}{{ else }}{{ quote .name }}{{ end }}
{{- end }}
{{- end }}
{{- end }}

{{- define "clusterfn.securityContext" -}}
allowPrivilegeEscalation: false
capabilities: {drop: [ALL]}
readOnlyRootFilesystem: true
runAsNonRoot: true
seccompProfile: {type: RuntimeDefault}
{{- end }}

{{- /* The spec of the pod that runs a group, in either runtime. */}}
{{- define "clusterfn.pod" -}}
{{- $group := .group }}
{{- $standalone := eq .root.Values.runtime "standalone" }}
{{- $requests := dict "cpu" (ternary "10m" "50m" $standalone) "memory" (ternary "64Mi" (ternary "32Mi" "48Mi" $standalone) $group.shared) }}
{{- $limits := dict "cpu" "1" "memory" (ternary "256Mi" "128Mi" $group.shared) }}
{{- $resources := mergeOverwrite (dict "requests" $requests "limits" $limits) (default dict $group.values.resources) }}
{{- $mebibytes := mul (regexFind "[0-9]+" $resources.limits.memory) (ternary 1024 1 (contains "G" $resources.limits.memory)) }}
{{- $withFiles := list }}
{{- range $group.members }}{{ if .files }}{{ $withFiles = append $withFiles . }}{{ end }}{{ end -}}
serviceAccountName: {{ $group.name }}
{{ include "clusterfn.placement" (dict "root" .root "values" $group.values "linux" $standalone) }}
containers:
- name: function
  image: {{ include "clusterfn.image" (dict "root" .root "image" $group.image "digest" $group.digest) | quote }}
  envFrom:
  {{- range $group.members }}
  - configMapRef:
      name: {{ .settingsName }}
    {{- if $group.shared }}
      optional: true
    prefix: {{ .name }}.
    {{- end }}
  {{- end }}
  env:
  {{- if $group.shared }}
  - name: CLUSTERFN_GROUP
    value: {{ quote $group.name }}
  - name: CLUSTERFN_MEMBERS
    value: "{{ range $i, $f := $group.members }}{{ if $i }},{{ end }}{{ $f.name }}{{ end }}"
  {{- end }}
  - name: CLUSTERFN_NAMESPACE
    value: {{ quote .root.Release.Namespace }}
  {{- if $standalone }}
  - name: CLUSTERFN_RUNTIME
    value: standalone
  {{- else }}
  - name: CLUSTERFN_SELF_URL
    value: http://{{ $group.name }}.{{ .root.Release.Namespace }}.svc
  {{- end }}
  - name: GOMEMLIMIT
    value: {{ div (mul $mebibytes 3) 4 }}MiB
  {{- if $standalone }}
  ports:
  - name: http
    containerPort: 8080
  {{- end }}
  {{- range list "readiness" "liveness" }}
  {{ . }}Probe:
    httpGet:
      path: /health/{{ . }}
      {{- if $standalone }}
      port: http
      {{- end }}
  {{- end }}
  resources: {{ toJson $resources }}
  securityContext:
    {{- include "clusterfn.securityContext" . | nindent 4 }}
{{- if $withFiles }}
  workingDir: /etc/clusterfn
  volumeMounts:
  {{- range $withFiles }}
  - name: {{ ternary .name "files" $group.shared | quote }}
    mountPath: /etc/clusterfn{{ if $group.shared }}/{{ .name }}{{ end }}
    readOnly: true
  {{- end }}
volumes:
{{- range $withFiles }}
- name: {{ ternary .name "files" $group.shared | quote }}
  configMap:
    name: {{ .filesName }}
    {{- if $group.shared }}
    optional: true
    {{- end }}
{{- end }}
{{- end }}
{{- end }}
