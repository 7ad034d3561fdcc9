# Rendered by clusterfn manifests, which replaces edits. Checksum: f893b839
apiVersion: v1
kind: Namespace
metadata:
  name: "clusterfn"
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
