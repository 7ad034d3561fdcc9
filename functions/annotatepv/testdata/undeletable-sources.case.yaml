function: annotate-pv
reason: The CSI provisioner deletes only CSI volumes and those translated for its driver. Any other disk would leak.
settings:
  CLUSTERFN_MAPPINGS: >-
    example.com/nfs:new.example.com:nfs,
    example.com/rbd:new.example.com:rbd,
    example.com/cephfs:new.example.com:cephfs,
    example.com/local:new.example.com:local,
    example.com/flexvolume:new.example.com:flexVolume,
    example.com/cinder:new.example.com:cinder
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: new.example.com}, spec: {}}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: nfs
  annotations:
    pv.kubernetes.io/provisioned-by: example.com/nfs
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  nfs: {server: files.example, path: /data}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: rbd
  annotations:
    pv.kubernetes.io/provisioned-by: example.com/rbd
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Retain
  rbd: {monitors: [ceph.example], image: i}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: cephfs
  annotations:
    pv.kubernetes.io/provisioned-by: example.com/cephfs
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  cephfs: {monitors: [ceph.example]}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: local
  annotations:
    pv.kubernetes.io/provisioned-by: example.com/local
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  local: {path: /mnt/disk}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: disk, operator: Exists}]}]}}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: flexvolume
  annotations:
    pv.kubernetes.io/provisioned-by: example.com/flexvolume
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  flexVolume: {driver: example.com/flex}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: cinder
  annotations:
    pv.kubernetes.io/provisioned-by: example.com/cinder
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  cinder: {volumeID: disk-1}
status: {phase: Bound}
---
deliver: ping
expect: |
  warning PersistentVolume/cephfs SourceUnsupported: A CSI provisioner cannot delete cephfs volumes, so after a rewrite this disk would leak. Leave the volume to example.com/cephfs, or set Retain and make it again with a csi source
  warning PersistentVolume/cinder SourceMismatch: Kubernetes translates cinder volumes for cinder.csi.openstack.org, so new.example.com would get a handle that is not its own. Map the volume to cinder.csi.openstack.org, or leave it
  warning PersistentVolume/flexvolume SourceUnsupported: A CSI provisioner cannot delete flexVolume volumes, so after a rewrite this disk would leak. Leave the volume to example.com/flexvolume, or set Retain and make it again with a csi source
  warning PersistentVolume/local SourceUnsupported: A CSI provisioner cannot delete local volumes, so after a rewrite this disk would leak. Leave the volume to example.com/local, or set Retain and make it again with a csi source
  warning PersistentVolume/nfs SourceUnsupported: A CSI provisioner cannot delete nfs volumes, so after a rewrite this disk would leak. Leave the volume to example.com/nfs, or set Retain and make it again with a csi source
  warning PersistentVolume/rbd SourceUnsupported: A CSI provisioner cannot delete rbd volumes, so after a rewrite this disk would leak. Leave the volume to example.com/rbd, or set Retain and make it again with a csi source
  swept 6, 6 held
