{{- $home := .Release.Namespace }}
{{- $knative := eq .Values.runtime "knative" }}
{{- range $group := include "clusterfn.groups" . | fromJson }}
  {{- $labels := dict "clusterfn.dev/function" $group.name }}

  {{- /* Under Knative, the pod follows its sources as they roll. Those read each of their kinds. */}}
  {{- $podRules := list }}
  {{- if $knative }}
    {{- $podRules = append $podRules (include "clusterfn.rule" (list $home "sources.knative.dev" "apiserversources" "list") | fromJson) }}
    {{- $podRules = append $podRules (include "clusterfn.rule" (list $home "apps" "deployments" "list") | fromJson) }}
    {{- $sourceRules := list }}
    {{- range $source := include "clusterfn.sources" (dict "root" $ "group" $group) | fromJson }}
      {{- if $source.wide }}
        {{- $podRules = append $podRules (include "clusterfn.rule" (list "" "" "namespaces" "list") | fromJson) }}
      {{- end }}
      {{- range $resource := $source.resources }}
        {{- range and $resource.namespaced $source.namespaces | default (list "") }}
          {{- $sourceRules = append $sourceRules (include "clusterfn.rule" (list . $resource.group $resource.plural "get list watch") | fromJson) }}
        {{- end }}
      {{- end }}
    {{- end }}
    {{- include "clusterfn.account" (dict "root" $ "name" (print $group.name "-source") "labels" $labels "rules" $sourceRules) }}
  {{- end }}

  {{- /* Each function has an account of its own. One that is alone runs as that. */}}
  {{- $members := list }}
  {{- range $f := $group.members }}
    {{- $members = append $members $f.name }}
    {{- $own := dict "clusterfn.dev/function" $f.name }}
    {{- $rules := list (get $f.rules $.Values.runtime) }}
    {{- if $group.shared }}
      {{- $_ := set $own "clusterfn.dev/group" $group.name }}
    {{- else }}
      {{- $rules = concat $rules $podRules }}
    {{- end }}
    {{- include "clusterfn.account" (dict "root" $ "name" $f.name "labels" $own "rules" $rules "namespaces" $f.namespaces) }}
  {{- end }}

  {{- /* A group's pod acts as each of its members, and notes its open work in a ConfigMap. */}}
  {{- if $group.shared }}
    {{- $podRules = append $podRules (include "clusterfn.rule" (concat (list $home "" "serviceaccounts" "impersonate") $members) | fromJson) }}
    {{- if $knative }}
      {{- $podRules = append $podRules (include "clusterfn.rule" (list $home "" "configmaps" "create get patch" (print $group.name "-state")) | fromJson) }}
    {{- end }}
    {{- include "clusterfn.account" (dict "root" $ "name" $group.name "labels" $labels "rules" $podRules) }}
  {{- end }}
{{- end }}
