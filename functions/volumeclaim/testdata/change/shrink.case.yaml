function: volume-claim
reason: A smaller size never lowers the volume, not even while it is growing.
include: [../objects/crds.yaml, ../objects/pools.yaml, ../objects/target.yaml, ../objects/bound-one.yaml]
brief: true
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  spec: {capacity: {storage: 1Gi}}
check:
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1, labels: {clusterfn.dev/changing: null}}
  spec: {capacity: 5Gi}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  status: {capacity: {storage: 5Gi}, condition: null}
expect: |
  warning CStorVolumeConfig/openebs/pv-1 ShrinkRefused: The claim asks for 1Gi, but the volume has 5Gi and cannot shrink. Set spec.capacity.storage back to 5Gi
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  spec: {capacity: {storage: 10Gi}}
expect: |
  patch CStorVolumeConfig/openebs/pv-1: start resizing
  patch CStorVolume/openebs/pv-1: grow from 5Gi to 10Gi
  CStorVolumeConfig/openebs/pv-1 waits for the target to serve 10Gi
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  spec: {capacity: {storage: 5Gi}}
check:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1, labels: {clusterfn.dev/changing: "true"}}
  spec: {capacity: 10Gi}
expect: |
  warning CStorVolumeConfig/openebs/pv-1 ShrinkRefused: The claim asks for 5Gi, but the volume has 10Gi and cannot shrink. Set spec.capacity.storage back to 10Gi
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1}
  status: {capacity: 10Gi}
check:
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1, labels: {clusterfn.dev/changing: null}}
  spec: {capacity: 10Gi}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  status: {capacity: {storage: 10Gi}, condition: null}
expect: |
  patch CStorVolumeConfig/openebs/pv-1: report the size 10Gi
  patch CStorVolume/openebs/pv-1: stop following the target
