# Rendered by clusterfn manifests, which keeps your edits to this file. Checksum: 8af4d850
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- objects.yaml
