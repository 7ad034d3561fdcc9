function: volume-claim
reason: A second resize waits until the target has done the first.
include: [../objects/crds.yaml, ../objects/pools.yaml, ../objects/target.yaml, ../objects/bound-one.yaml]
brief: true
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  spec: {capacity: {storage: 10Gi}}
check:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1, labels: {clusterfn.dev/changing: "true"}}
  spec: {capacity: 10Gi}
expect: |
  patch CStorVolumeConfig/openebs/pv-1: start resizing
  patch CStorVolume/openebs/pv-1: grow from 5Gi to 10Gi
  CStorVolumeConfig/openebs/pv-1 waits for the target to serve 10Gi
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  spec: {capacity: {storage: 20Gi}}
check:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1, labels: {clusterfn.dev/changing: "true"}}
  spec: {capacity: 10Gi}
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1}
  status: {capacity: 10Gi}
check:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1, labels: {clusterfn.dev/changing: "true"}}
  spec: {capacity: 20Gi}
expect: |
  patch CStorVolume/openebs/pv-1: grow from 10Gi to 20Gi
  CStorVolumeConfig/openebs/pv-1 waits for the target to serve 20Gi
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1}
  status: {capacity: 20Gi}
check:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  status: {capacity: {storage: 20Gi}, condition: null}
expect: |
  patch CStorVolumeConfig/openebs/pv-1: report the size 20Gi
  patch CStorVolume/openebs/pv-1: stop following the target
