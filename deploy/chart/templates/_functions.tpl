# Rendered by clusterfn manifests, which replaces edits. Checksum: eefeb4e2
{{- /*
The enabled functions by name, as JSON. Each is its file in functions/, with these added:
  name, values   its name, and what the values say of it
  settings       as its ConfigMap holds them
  settingsName, filesName   its ConfigMaps, whose names end in a hash, so that a change starts new pods
  namespaces     what each placeholder in the file stands for
*/}}
{{- define "clusterfn.functions" }}
  {{- $functions := dict }}
  {{- range $name, $values := .Values.functions }}
    {{- if $values.enabled }}
      {{- $file := $.Files.Get (printf "functions/%s.yaml" $name) }}
      {{- $json := replace "$(CLUSTERFN_NAMESPACE)" $.Release.Namespace (fromYaml $file | toJson) }}
      {{- range $variable, $shipped := (fromYaml $file).names }}
        {{- $given := dig $variable $shipped (default dict $values.settings) | toString | trim }}
        {{- if not (regexMatch "^[A-Za-z0-9][-A-Za-z0-9._:]*$" $given) }}
          {{- fail (printf "functions.%s.settings.%s: %q is not the name of an object; use letters, digits, '-' and '.'" $name $variable $given) }}
        {{- end }}
        {{- $json = replace (printf "$(%s)" $variable) $given $json }}
      {{- end }}
      {{- $f := fromJson $json }}
      {{- $_ := set $f "files" (fromYaml $file).files }}
      {{- $_ := set $f "name" $name }}
      {{- $_ := set $f "values" $values }}
      {{- if not (hasKey $values "group") }}{{ $_ := set $values "group" $f.group }}{{ end }}
      {{- $_ := set $f "settings" (include "clusterfn.settings" (dict "f" $f "runtime" $.Values.runtime) | fromJson) }}
      {{- $_ := set $f "settingsName" (printf "%s-settings-%s" $name (toJson $f.settings | sha256sum | trunc 10)) }}
      {{- $_ := set $f "filesName" (printf "%s-files-%s" $name (toJson $f.files | sha256sum | trunc 10)) }}
      {{- $_ := set $f "namespaces" (include "clusterfn.placeholders" $f | fromJson) }}
      {{- include "clusterfn.fillSelectors" $f }}
      {{- $_ := set $functions $name $f }}
    {{- end }}
  {{- end }}
  {{- toJson $functions }}
{{- end }}

{{- /*
What is deployed, by name, as JSON: each group, and each function that is in none.
  name, members, shared   shared is false for a function that is alone
  values                  the general resources, placement and replicas, or its own in their place
  image, digest
*/}}
{{- define "clusterfn.groups" }}
  {{- $groups := dict }}
  {{- range $f := include "clusterfn.functions" . | fromJson }}
    {{- $name := $f.values.group | default $f.name }}
    {{- $group := get $groups $name | default (dict "name" $name "members" list "shared" (ne $name $f.name) "image" $f.image "digest" $f.values.digest) }}
    {{- $own := $f.values }}
    {{- if $f.values.group }}
      {{- include "clusterfn.checkMember" (dict "f" $f "root" $) }}
      {{- $own = dig $name dict ($.Values.groups | default dict) }}
      {{- if ne $f.image "yaml-function" }}
        {{- $_ := set $group "image" "function-group" }}
        {{- $_ := set $group "digest" $.Values.groupDigest }}
      {{- end }}
      {{- with $own.digest }}{{ $_ := set $group "digest" . }}{{ end }}
    {{- end }}
    {{- $values := pick $.Values "resources" "nodeSelector" "tolerations" "affinity" "priorityClassName" "replicas" }}
    {{- range $key, $value := $own }}{{ $_ := set $values $key $value }}{{ end }}
    {{- $_ := set $group "values" $values }}
    {{- $_ := set $group "members" (append $group.members $f) }}
    {{- $_ := set $groups $name $group }}
  {{- end }}
  {{- range $name, $_ := .Values.groups }}
    {{- if not (dig $name "shared" false $groups) }}
      {{- fail (printf "groups.%s: no enabled function has group: %s; correct the name, or take it out" $name $name) }}
    {{- end }}
  {{- end }}
  {{- toJson $groups }}
{{- end }}

{{- define "clusterfn.checkMember" }}
  {{- $path := print "functions." .f.name }}
  {{- if hasKey .root.Values.functions .f.values.group }}
    {{- fail (printf "%s.group: %s is the name of a function; choose another" $path .f.values.group) }}
  {{- else if not .f.canShare }}
    {{- fail (printf "%s.group: a group runs only built-in functions and those in YAML; leave it out" $path) }}
  {{- end }}
  {{- range $key, $_ := omit .f.values "enabled" "group" "digest" "settings" }}
    {{- fail (printf "%s.%s: it shares the pod of its group, so give this as groups.%s.%s" $path $key $.f.values.group $key) }}
  {{- end }}
{{- end }}

{{- define "clusterfn.settings" }}
  {{- $f := .f }}
  {{- /* The shipped settings come first, so that a null cannot switch report mode off. */}}
  {{- $settings := deepCopy $f.settings }}
  {{- range $variable, $value := $f.values.settings }}
    {{- if kindIs "slice" $value }}
      {{- $value = join "," $value }}
    {{- else if not (kindIs "string" $value) }}
      {{- $value = toJson $value }}
    {{- end }}
    {{- if and (hasKey $f.fixed $variable) (ne $value (get $f.fixed $variable)) }}
      {{- fail (printf "functions.%s.settings.%s: the roles follow from it, so this chart takes only %q. For a chart with another value, run: clusterfn manifests %s --set %s=VALUE. Then render all of the chart's functions again, with --chart" $f.name $variable (get $f.fixed $variable) $f.name $variable) }}
    {{- end }}
    {{- $_ := set $settings $variable $value }}
  {{- end }}
  {{- if eq .runtime "standalone" }}{{ $_ := set $settings "CLUSTERFN_RUNTIME" "standalone" }}{{ end }}
  {{- with $f.values.group }}{{ $_ := set $settings "CLUSTERFN_GROUP" . }}{{ end }}
  {{- toJson $settings }}
{{- end }}

{{- define "clusterfn.placeholders" }}
  {{- $placeholders := dict }}
  {{- range $variable, $place := .places }}
    {{- $path := printf "functions.%s.settings.%s" $.name $variable }}
    {{- $namespaces := regexSplit `\s*,\s*` (dig $variable $place.default $.settings | trim) -1 | compact | uniq | sortAlpha }}
    {{- if or (not $namespaces) (and (rest $namespaces) (not $place.several)) }}
      {{- fail (printf "%s: name %s" $path (ternary "at least one namespace" "one namespace" $place.several)) }}
    {{- end }}
    {{- range $namespaces }}
      {{- if not (regexMatch "^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$" .) }}
        {{- fail (printf "%s: %q is not the name of a namespace; use lower-case letters, digits and '-'" $path .) }}
      {{- end }}
    {{- end }}
    {{- $_ := set $placeholders (printf "$(%s)" $variable) $namespaces }}
  {{- end }}
  {{- toJson $placeholders }}
{{- end }}
