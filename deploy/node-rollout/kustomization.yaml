# Rendered by clusterfn manifests, which keeps your edits to this file. Checksum: fb953e42
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- roles.yaml
- service.yaml
- sources.yaml
labels:
- pairs:
    clusterfn.dev/function: node-rollout
# A generated name ends in a hash, so an edit rolls out a new revision.
configMapGenerator:
- name: node-rollout-settings
  namespace: "clusterfn"
  envs:
  - settings.env
configurations:
- references.yaml
