# Rendered by clusterfn manifests, which keeps your edits to this file. Checksum: a74314c9
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- annotate-pv
