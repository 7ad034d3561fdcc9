# Rendered by clusterfn manifests, which keeps your edits to this file. Checksum: 0963b86b
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- roles.yaml
- service.yaml
- sources.yaml
labels:
- pairs:
    clusterfn.dev/function: expand-template
# A generated name ends in a hash, so an edit rolls out a new revision.
configMapGenerator:
- name: expand-template-settings
  namespace: "clusterfn"
  envs:
  - settings.env
configurations:
- references.yaml
