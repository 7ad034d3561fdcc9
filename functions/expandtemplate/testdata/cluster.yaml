# All that the ByoMachine m1 needs.
apiVersion: cluster.x-k8s.io/v1beta1
kind: Cluster
metadata: {name: prod, namespace: default}
spec: {}
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: Machine
metadata: {name: machine, namespace: default, uid: machine-uid}
spec:
  version: v1.31.2+build.7
  infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: ByoMachine, name: m1}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: K8sInstallerConfigTemplate
metadata: {name: worker, namespace: default}
spec:
  template:
    spec: {bundleRepo: registry.example.com/worker, bundleType: k8s}
