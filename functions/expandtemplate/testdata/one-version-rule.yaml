# The BYOH rule with one version of each kind, so that Machines and Clusters have sources.
name: byoh
owner: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: ByoMachine}
reference: spec.installerRef
template: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: K8sInstallerConfigTemplate}
child: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: K8sInstallerConfig}
parent: {apiVersion: cluster.x-k8s.io/v1beta1, kind: Machine}
cluster: {apiVersion: cluster.x-k8s.io/v1beta1, kind: Cluster}
annotations:
  # The installer picks its bundle by this version, and nothing fills it in later.
  byoh.infrastructure.cluster.x-k8s.io/k8sversion: {from: parent.spec.version, cutAt: "+"}
