# Rendered by clusterfn manifests. Edit settings.env, or render again.
apiVersion: v1
kind: Namespace
metadata:
  name: "clusterfn"
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
