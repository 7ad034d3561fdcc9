# Cluster API's Bring Your Own Host provider: each ByoMachine gets its own K8sInstallerConfig.
name: byoh
owner: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: ByoMachine}
reference: spec.installerRef
template: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: K8sInstallerConfigTemplate}
# BYOH's controller also refuses a template without spec.template, whose child would name no bundle.
requireTemplate: true
child: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: K8sInstallerConfig}
# A Machine's spec.version and a Cluster's spec.paused are the same in both versions.
parent: {apiVersion: cluster.x-k8s.io/v1beta1, kind: Machine, otherVersions: [v1beta2]}
cluster: {apiVersion: cluster.x-k8s.io/v1beta1, kind: Cluster, otherVersions: [v1beta2]}
annotations:
  # The installer picks its bundle by this version, and nothing fills it in later.
  byoh.infrastructure.cluster.x-k8s.io/k8sversion: {from: parent.spec.version, cutAt: "+"}
