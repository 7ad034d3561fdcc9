# Rendered by clusterfn manifests, which keeps your edits to this file. Checksum: acba8d91
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- roles.yaml
- cronjob.yaml
labels:
- pairs:
    clusterfn.dev/function: node-rollout
