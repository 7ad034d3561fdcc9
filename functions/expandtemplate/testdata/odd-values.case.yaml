function: expand-template
reason: Values that Cluster API's Go types cannot hold stop no owner. A version that is not text holds its own owner alone.
include: [byoh-crds.yaml, capi-crds.yaml, cluster.yaml]
brief: true
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: Machine
metadata: {name: odd, uid: odd-uid}
spec: {version: v1.33.1, minReadySeconds: 9999999999}
status: {lastUpdated: "2026-01-01t00:00:00z", capacity: {memory: plenty}}
---
{apiVersion: cluster.x-k8s.io/v1beta1, kind: Machine, metadata: {name: listed, uid: listed-uid}, spec: {version: [v1.33.1]}}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: ByoMachine
metadata:
  name: m1
  labels: {cluster.x-k8s.io/cluster-name: prod}
  ownerReferences:
  - {apiVersion: cluster.x-k8s.io/v1beta1, kind: Machine, name: listed, uid: listed-uid}
spec:
  installerRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: K8sInstallerConfigTemplate, name: worker}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: ByoMachine
metadata:
  name: m2
  labels: {cluster.x-k8s.io/cluster-name: prod}
  ownerReferences:
  - {apiVersion: cluster.x-k8s.io/v1beta1, kind: Machine, name: odd, uid: odd-uid}
spec:
  installerRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: K8sInstallerConfigTemplate, name: worker}
---
deliver: ping
check: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: K8sInstallerConfig, metadata: {name: m2}}
absent: K8sInstallerConfig/default/m1
expect: |
  warning ByoMachine/default/m1 ValueMissing: The K8sInstallerConfig needs the annotation byoh.infrastructure.cluster.x-k8s.io/k8sversion from spec.version of Machine "listed", which has no value there. Set it
  ByoMachine/default/m1 waits for Machine listed
  create K8sInstallerConfig/default/m2: make a K8sInstallerConfig from the template worker
  swept 2, 1 changed, 1 held, 1 waiting
