# Rendered by clusterfn manifests, which keeps your edits to this file. Checksum: 6292c7a2
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- maintenanceoperatorconfigs.maintenance.nvidia.com.yaml
- nodemaintenances.maintenance.nvidia.com.yaml
