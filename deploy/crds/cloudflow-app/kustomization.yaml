# Rendered by clusterfn manifests, which keeps your edits to this file. Checksum: b786fb86
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- cloudflowapplications.cloudflow.lightbend.com.yaml
