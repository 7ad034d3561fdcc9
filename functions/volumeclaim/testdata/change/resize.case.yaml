function: volume-claim
reason: A resize sets a condition, grows the volume, and ends on the volume's own event. Other conditions stay.
include: [../objects/crds.yaml, ../objects/pools.yaml, ../objects/target.yaml, ../objects/bound-one.yaml]
brief: true
---
edit:
  apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  spec: {capacity: {storage: 10Gi}}
  status: {condition: [{type: Audited, reason: Yearly, message: fine, lastProbeTime: "2025-06-01T00:00:00Z"}]}
check:
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  status: {capacity: {storage: 5Gi}, condition: [{type: Audited}, {type: Resizing, lastTransitionTime: "2026-01-01T00:00:00Z"}]}
- apiVersion: cstor.openebs.io/v1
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
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1}
  status: {capacity: 10Gi}
check:
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  status: {capacity: {storage: 10Gi}, condition: [{type: Audited, reason: Yearly, message: fine, lastProbeTime: "2025-06-01T00:00:00Z"}]}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolume
  metadata: {namespace: openebs, name: pv-1, labels: {clusterfn.dev/changing: null}}
  spec: {capacity: 10Gi}
expect: |
  patch CStorVolumeConfig/openebs/pv-1: report the size 10Gi
  patch CStorVolume/openebs/pv-1: stop following the target
