{{- /* Puts the selectors that a function's settings give into its sources, in the place of their placeholders. */}}
{{- define "clusterfn.fillSelectors" }}
  {{- $f := . }}
  {{- range $variable, $shipped := $f.selectors }}
    {{- $path := printf "functions.%s.settings.%s" $f.name $variable }}
    {{- $given := include "clusterfn.selector" (dict "path" $path "text" (dig $variable $shipped $f.settings)) }}
    {{- range $sources := append (values $f.sourcesAtHome) $f.sources }}
      {{- range $source := $sources }}
        {{- range $resource := $source.resources }}
          {{- if contains (printf "$(%s)" $variable) (toJson $resource.selector) }}
            {{- $selector := fromJson $given }}
            {{- /* The functions' own ConfigMaps change at each sweep, and would keep the pod awake. */}}
            {{- if and (eq $resource.kind "ConfigMap") (not (regexMatch `"(matchLabels|In|Exists)"` $given)) }}
              {{- $_ := set $selector "matchExpressions" (append $selector.matchExpressions (dict "key" "clusterfn.dev/state" "operator" "DoesNotExist")) }}
            {{- end }}
            {{- $_ := set $resource "selector" $selector }}
          {{- end }}
        {{- end }}
      {{- end }}
    {{- end }}
  {{- end }}
{{- end }}

{{- /* A selector's text as a LabelSelector, in JSON. */}}
{{- define "clusterfn.selector" }}
  {{- $word := `[-A-Za-z0-9._/]+` }}
  {{- $term := printf `(!\s*%[1]s|%[1]s\s+(in|notin)\s*\([-A-Za-z0-9._, ]+\)|%[1]s(\s*(==?|!=)\s*[-A-Za-z0-9._]+)?)` $word }}
  {{- if not (regexMatch (printf `^\s*%[1]s(\s*,\s*%[1]s)*\s*$` $term) .text) }}
    {{- fail (printf "%s: %q is no selector; write one as kubectl's -l takes it, such as team=web,tier!=test" .path .text) }}
  {{- end }}
  {{- $selector := dict }}
  {{- range regexFindAll $term .text -1 }}
    {{- $words := regexFindAll $word . -1 }}
    {{- $requirement := dict "key" (first $words) "operator" (ternary "DoesNotExist" "Exists" (hasPrefix "!" .)) }}
    {{- if contains "(" . }}
      {{- $requirement = dict "key" (first $words) "operator" (ternary "In" "NotIn" (eq (index $words 1) "in")) "values" (slice $words 2 | sortAlpha) }}
    {{- else if contains "!=" . }}
      {{- $requirement = dict "key" (first $words) "operator" "NotIn" "values" (rest $words) }}
    {{- end }}
    {{- if and (contains "=" .) (not (contains "!=" .)) }}
      {{- $_ := set $selector "matchLabels" (set (dig "matchLabels" dict $selector) (first $words) (last $words)) }}
    {{- else }}
      {{- $_ := set $selector "matchExpressions" (append (dig "matchExpressions" list $selector) $requirement) }}
    {{- end }}
  {{- end }}
  {{- toJson $selector }}
{{- end }}
