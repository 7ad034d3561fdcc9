{{- /* The sources that a group's functions would have alone, with their namespaces filled in, as a JSON list. */}}
{{- define "clusterfn.ownSources" }}
  {{- $all := list }}
  {{- range $f := .group.members }}
    {{- $sources := $f.sources }}
    {{- range $variable, $atHome := $f.sourcesAtHome }}
      {{- if deepEqual (get $f.namespaces (printf "$(%s)" $variable)) (list $.root.Release.Namespace) }}{{ $sources = $atHome }}{{ end }}
    {{- end }}
    {{- range $source := $sources }}
      {{- $namespaces := list }}
      {{- range $source.namespaces }}{{ $namespaces = concat $namespaces (dig . (list .) $f.namespaces) }}{{ end }}
      {{- $_ := set $source "namespaces" (uniq $namespaces | sortAlpha) }}
      {{- $_ := set $source "wide" (and $source.namespaced (not $namespaces)) }}
      {{- $all = append $all $source }}
    {{- end }}
  {{- end }}
  {{- toJson $all }}
{{- end }}

{{- /*
A group's sources by name, as JSON. If one that can be pooled watches all namespaces, it takes in the others, unless
that would give it more Secrets. Otherwise those with the same namespaces are joined.
*/}}
{{- define "clusterfn.sources" }}
  {{- $own := include "clusterfn.ownSources" . | fromJsonArray }}
  {{- $anyWide := false }}
  {{- $wideSecrets := false }}
  {{- range $own }}
    {{- if and .canPool .wide }}
      {{- $anyWide = true }}
      {{- $wideSecrets = or $wideSecrets .hasSecrets }}
    {{- end }}
  {{- end }}
  {{- $pools := dict }}
  {{- range $source := $own }}
    {{- $name := $.group.name }}
    {{- if not $.group.shared }}
      {{- $name = .name }}
    {{- else if not .canPool }}
      {{- $name = print $name "-" .name }}
    {{- else if and $anyWide (or $wideSecrets (not .hasSecrets)) }}
      {{- $_ := set $source "wide" true }}
      {{- $_ := set $source "namespaces" list }}
    {{- else if .namespaced }}
      {{- $name = print $name "-in-" (join "," .namespaces | adler32sum) }}
    {{- else }}
      {{- $name = print $name "-cluster" }}
    {{- end }}
    {{- $_ := set $source "resources" (concat (dig $name "resources" list $pools) .resources | uniq) }}
    {{- $_ := set $pools $name $source }}
  {{- end }}
  {{- toJson $pools }}
{{- end }}

{{- /* The events that a group's Trigger passes, as a JSON list. A shared source may send those of other namespaces. */}}
{{- define "clusterfn.matches" }}
  {{- $matches := list }}
  {{- range $source := include "clusterfn.ownSources" . | fromJsonArray }}
    {{- range $match := .matches }}
      {{- if and $.group.shared .namespace }}
        {{- range $source.namespaces }}{{ $matches = append $matches (merge (dict "namespace" .) $match) }}{{ end }}
      {{- else }}
        {{- $matches = append $matches (omit . "namespace") }}
      {{- end }}
    {{- end }}
  {{- end }}
  {{- append (uniq $matches) (dict "type" "dev.knative.sources.ping") | toJson }}
{{- end }}

{{- /* A group is pinged at its shortest sweep period. Its name sets when in that period. */}}
{{- define "clusterfn.pingSchedule" }}
  {{- $period := 86400 }}
  {{- range .members }}
    {{- $given := .settings.CLUSTERFN_SWEEP_PERIOD | default "10m" | trim }}
    {{- $epoch := toDate "2006" "1970" }}
    {{- $seconds := sub (dateModify $given $epoch | unixEpoch) (unixEpoch $epoch) }}
    {{- $unit := ternary 60 3600 (lt $seconds 3600) }}
    {{- if or (lt $seconds 60) (mod $seconds $unit) (mod (ternary 3600 86400 (eq $unit 60)) $seconds) }}
      {{- fail (printf "functions.%s.settings.CLUSTERFN_SWEEP_PERIOD=%s: a PingSource needs whole minutes that divide an hour, or whole hours that divide a day, such as 5m, 30m or 6h" .name $given) }}
    {{- end }}
    {{- $period = min $period $seconds }}
  {{- end }}
  {{- $offset := mod (ternary (adler32sum .name) (first .members).pingHash .shared) $period }}
  {{- $second := mod $offset 60 }}
  {{- $minute := mod (div $offset 60) 60 }}
  {{- if lt $period 3600 }}
    {{- printf "%d %d-59/%d * * * *" $second $minute (div $period 60) }}
  {{- else }}
    {{- printf "%d %d %d-23/%d * * *" $second $minute (div $offset 3600) (div $period 3600) }}
  {{- end }}
{{- end }}
