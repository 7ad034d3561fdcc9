# Rendered by clusterfn manifests, which keeps your edits to this file. Checksum: a7bd0f89
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- shared
- annotate-pv
