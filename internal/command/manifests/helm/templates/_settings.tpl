{{- /*
Adds to a function: settings, as its ConfigMap holds them; settingsName; and places, which maps each
placeholder to the namespaces that it stands for.
*/}}
{{- define "clusterfn.readSettings" }}
  {{- $path := printf "functions.%s.settings" .name }}
  {{- /* The shipped settings come first, so that a null cannot switch report mode off. */}}
  {{- $settings := deepCopy .declared.settings }}
  {{- range $variable, $value := .chosen.settings }}
    {{- if kindIs "slice" $value }}
      {{- $value = join "," $value }}
    {{- else if not (kindIs "string" $value) }}
      {{- $value = toJson $value }}
    {{- end }}
    {{- if and (hasKey $.declared.fixed $variable) (ne $value (get $.declared.fixed $variable)) }}
      {{- fail (printf "%s.%s: the roles follow from it, so this chart takes only %q. For a chart with another value, run: clusterfn manifests %s --set %s=VALUE --chart FOLDER" $path $variable (get $.declared.fixed $variable) $.name $variable) }}
    {{- end }}
    {{- $_ := set $settings $variable $value }}
  {{- end }}
  {{- if eq .root.Values.runtime "standalone" }}
    {{- $_ := set $settings "CLUSTERFN_RUNTIME" "standalone" }}
  {{- end }}

  {{- $places := dict "$(CLUSTERFN_NAMESPACE)" (list .root.Release.Namespace) }}
  {{- range $variable, $place := .declared.places }}
    {{- $value := ternary (get $settings $variable) $place.default (hasKey $settings $variable) }}
    {{- $namespaces := regexSplit `\s*,\s*` (trim $value) -1 | compact | uniq }}
    {{- if or (not $namespaces) (and (rest $namespaces) (not $place.several)) }}
      {{- fail (printf "%s.%s: name %s" $path $variable (ternary "at least one namespace" "one namespace" $place.several)) }}
    {{- end }}
    {{- range $namespaces }}
      {{- if not (regexMatch "^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$" .) }}
        {{- fail (printf "%s.%s: %q is not the name of a namespace; use lower-case letters, digits and '-'" $path $variable .) }}
      {{- end }}
    {{- end }}
    {{- $_ := set $places (printf "$(%s)" $variable) $namespaces }}
  {{- end }}

  {{- $_ := set . "settings" $settings }}
  {{- $_ := set . "places" $places }}
  {{- /* The name ends in a hash, so that a change of settings starts new pods. */}}
  {{- $_ := set . "settingsName" (printf "%s-settings-%s" .name (toJson $settings | sha256sum | trunc 10)) }}
{{- end }}

{{- define "clusterfn.pingSchedule" }}
  {{- $period := get .settings "CLUSTERFN_SWEEP_PERIOD" | default "10m" | trim }}
  {{- $seconds := toDate "2006" "1970" | dateModify $period | unixEpoch | int64 }}
  {{- $seconds = sub $seconds (toDate "2006" "1970" | unixEpoch | int64) }}
  {{- get .declared.schedules (toString $seconds) | default "" | required (printf "functions.%s.settings.CLUSTERFN_SWEEP_PERIOD=%s: a PingSource needs whole minutes that divide an hour, or whole hours that divide a day, such as 5m, 30m or 6h" .name $period) }}
{{- end }}
