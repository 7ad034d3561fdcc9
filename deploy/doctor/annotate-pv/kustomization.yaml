# Rendered by clusterfn manifests, which keeps your edits to this file. Checksum: 0df6254c
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- roles.yaml
- cronjob.yaml
labels:
- pairs:
    clusterfn.dev/function: annotate-pv
