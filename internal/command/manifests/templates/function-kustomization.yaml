apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- roles.yaml
{{- if .Function.Group}}
{{- else if .Standalone}}
- deployment.yaml
{{- else}}
- service.yaml
- sources.yaml
{{- end}}
{{- if .Function.Objects}}
- objects.yaml
{{- end}}
labels:
- pairs:
    {{functionLabel}}: {{.Name}}
# A generated name ends in a hash, so an edit rolls out a new revision.
configMapGenerator:
- name: {{.Name}}-settings
  namespace: {{quote .Namespace}}
  envs:
  - settings.env
{{- with .Files}}
- name: {{$.Name}}-files
  namespace: {{quote $.Namespace}}
  files:
  {{- range $name, $_ := .}}
  - {{quote $name}}
  {{- end}}
{{- end}}
{{- if not (or .Standalone .Function.Group)}}
configurations:
- references.yaml
{{- end}}
