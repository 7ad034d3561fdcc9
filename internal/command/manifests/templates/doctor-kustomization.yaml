apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- roles.yaml
- cronjob.yaml
labels:
- pairs:
    {{functionLabel}}: {{.Name}}
