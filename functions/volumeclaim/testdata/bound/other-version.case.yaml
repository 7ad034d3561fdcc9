function: volume-claim
reason: A claim at another version is left alone, but can be deleted.
include: [../objects/crds.yaml, ../objects/pools.yaml, ../objects/target.yaml, ../objects/bound-one.yaml]
brief: true
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  spec: {capacity: {storage: 10Gi}}
  versionDetails: {status: {current: 2.12.0}}
check:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1, labels: {clusterfn.dev/changing: null}}
  spec: {capacity: 5Gi}
expect: |
  warning CStorVolumeConfig/openebs/pv-1 VersionMismatch: The claim is at version "2.12.0" and the function at 3.6.0, so it is left alone. Upgrade the volume with cvc-operator, or correct CLUSTERFN_OPENEBS_VERSION
---
delete: CStorVolumeConfig/openebs/pv-1
absent: [CStorVolumeConfig/openebs/pv-1]
expect: |
  patch CStorVolumeConfig/openebs/pv-1: remove the finalizer
