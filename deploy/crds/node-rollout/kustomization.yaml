# Rendered by clusterfn manifests, which keeps your edits to this file. Checksum: 7f769385
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- noderollouts.clusterfn.dev.yaml
