# Rendered by clusterfn manifests, which keeps your edits to this file. Checksum: 400c37f0
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- roles.yaml
- service.yaml
- sources.yaml
- objects.yaml
labels:
- pairs:
    clusterfn.dev/function: cloudflow-app
# A generated name ends in a hash, so an edit rolls out a new revision.
configMapGenerator:
- name: cloudflow-app-settings
  namespace: "clusterfn"
  envs:
  - settings.env
configurations:
- references.yaml
