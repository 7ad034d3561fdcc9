apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
{{- range .Functions}}
- ../{{.Name}}
{{- end}}
- roles.yaml
{{- if .Standalone}}
- deployment.yaml
{{- else}}
- service.yaml
- sources.yaml
configurations:
- references.yaml
{{- end}}
