# Rendered by clusterfn manifests, which keeps your edits to this file. Checksum: da1f909a
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- roles.yaml
- cronjob.yaml
labels:
- pairs:
    clusterfn.dev/function: volume-claim
