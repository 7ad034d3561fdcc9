# Rendered by clusterfn manifests. Edit settings.env, or render again.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- maintenanceoperatorconfigs.maintenance.nvidia.com.yaml
- nodemaintenances.maintenance.nvidia.com.yaml
