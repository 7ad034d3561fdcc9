{{- /* Adds an object to f.all, once for each namespace that its placeholder stands for. */}}
{{- define "clusterfn.add" }}
  {{- $f := .f }}
  {{- /* Data may hold a user's file, in which nothing is a placeholder. */}}
  {{- $data := pick .object "data" }}
  {{- $text := omit .object "data" | toJson | replace "$(CLUSTERFN_NAMESPACE)" $f.root.Release.Namespace | replace "$(SETTINGS)" $f.settingsName }}
  {{- $written := get .object.metadata "namespace" }}
  {{- range $namespace := get $f.places $written | default (list $written) }}
    {{- $object := merge (fromJson $text) $data }}
    {{- if $namespace }}{{ $_ := set $object.metadata "namespace" $namespace }}{{ end }}
    {{- include "clusterfn.complete" (dict "f" $f "object" $object) }}
    {{- $key := printf "%s/%s/%s" $object.kind $namespace $object.metadata.name }}
    {{- /* Two placeholders may stand for one namespace, whose Role then needs the rules of both. */}}
    {{- if and (hasKey $f.all $key) $object.rules }}
      {{- $_ := set $object "rules" (concat (get $f.all $key).rules $object.rules | uniq) }}
    {{- end }}
    {{- $_ := set $f.all $key $object }}
  {{- end }}
{{- end }}

{{- /* Puts the user's values into an object. */}}
{{- define "clusterfn.complete" }}
  {{- $f := .f }}
  {{- $values := $f.root.Values }}
  {{- /* merge would skip a function's own value that is empty or 0. */}}
  {{- $own := pick $values "resources" "nodeSelector" "tolerations" "affinity" "priorityClassName" "replicas" }}
  {{- range $key, $value := $f.chosen }}{{ $_ := set $own $key $value }}{{ end }}
  {{- with .object }}
    {{- /* If an upgrade's pods cannot start, the old ones serve on, and must be able to start again from their settings. */}}
    {{- if and (eq .kind "ConfigMap") (or (eq .metadata.name $f.settingsName) (hasPrefix (print $f.name "-files-") .metadata.name)) }}
      {{- $_ := set .metadata "annotations" (dict "helm.sh/resource-policy" "keep") }}
    {{- end }}
    {{- if eq .metadata.name $f.settingsName }}
      {{- $_ := set . "data" $f.settings }}
    {{- else if eq .kind "PingSource" }}
      {{- $_ := set .spec "schedule" (include "clusterfn.pingSchedule" $f) }}
    {{- else if eq .kind "ApiServerSource" }}
      {{- range dig "namespaceSelector" "matchExpressions" list .spec }}
        {{- $namespaces := list }}
        {{- range .values }}{{ $namespaces = concat $namespaces (get $f.places . | default (list .)) }}{{ end }}
        {{- $_ := set . "values" (uniq $namespaces | sortAlpha) }}
      {{- end }}
    {{- else if and (has .kind (list "Service" "Deployment")) (eq .metadata.name $f.name) }}
      {{- include "clusterfn.pod" (dict "pod" .spec.template.spec "values" $values "own" $own "image" $f.declared.image "digest" $f.chosen.digest) }}
      {{- include "clusterfn.resources" (dict "container" (first .spec.template.spec.containers) "resources" $own.resources) }}
      {{- if and (eq .kind "Deployment") (hasKey $own "replicas") }}{{ $_ := set .spec "replicas" $own.replicas }}{{ end }}
    {{- else if and (eq .kind "CronJob") (hasSuffix "-doctor" .metadata.name) }}
      {{- $pod := .spec.jobTemplate.spec.template.spec }}
      {{- include "clusterfn.pod" (dict "pod" $pod "values" $values "own" $own "image" "clusterfn" "digest" $values.doctor.digest) }}
      {{- with $values.doctor.pushgateway }}
        {{- $_ := set (first $pod.containers) "args" (append (first $pod.containers).args (print "--push=" .)) }}
      {{- end }}
    {{- end }}
  {{- end }}
{{- end }}

{{- define "clusterfn.pod" }}
  {{- $registry := required "registry: say where the images are, as in --set registry=registry.example.com/clusterfn" .values.registry }}
  {{- $image := printf "%s/%s" (trimSuffix "/" (default "" $registry)) .image }}
  {{- /* A values file gives a number as a float, which only toJson prints whole. */}}
  {{- with .values.tag }}{{ $image = print $image ":" (toJson . | trimAll "\"") }}{{ end }}
  {{- with .digest }}{{ $image = print $image "@" . }}{{ end }}
  {{- $_ := set (first .pod.containers) "image" $image }}
  {{- $secrets := list }}
  {{- range .values.imagePullSecrets }}{{ $secrets = append $secrets (ternary (dict "name" .) . (kindIs "string" .)) }}{{ end }}
  {{- range $field, $value := set (pick .own "nodeSelector" "tolerations" "affinity" "priorityClassName") "imagePullSecrets" $secrets }}
    {{- if $value }}{{ $_ := set $.pod $field $value }}{{ end }}
  {{- end }}
{{- end }}

{{- /* Go's own limit stays at three quarters of the container's. */}}
{{- define "clusterfn.resources" }}
  {{- $limit := (mergeOverwrite .container.resources (deepCopy (default dict .resources))).limits.memory }}
  {{- $mebibytes := mul (regexFind "[0-9]+" $limit) (ternary 1024 1 (contains "G" $limit)) }}
  {{- range .container.env }}
    {{- if eq .name "GOMEMLIMIT" }}{{ $_ := set . "value" (printf "%dMiB" (div (mul $mebibytes 3) 4)) }}{{ end }}
  {{- end }}
{{- end }}
