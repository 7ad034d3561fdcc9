function: annotate-pv
reason: A volume with no, an empty, another or the final provisioner is not ours.
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: cinder.csi.openstack.org}, spec: {}}
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: ebs.csi.aws.com}, spec: {}}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: static
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  cinder: {volumeID: disk-1}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: empty
  annotations:
    pv.kubernetes.io/provisioned-by: ""
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  cinder: {volumeID: disk-1}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: ebs
  annotations:
    pv.kubernetes.io/provisioned-by: kubernetes.io/aws-ebs
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  awsElasticBlockStore: {volumeID: vol-1}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: done
  annotations:
    pv.kubernetes.io/provisioned-by: cinder.csi.openstack.org
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  cinder: {volumeID: disk-1}
status: {phase: Bound}
---
deliver: add PersistentVolume/static
---
deliver: add PersistentVolume/ebs
---
deliver: ping
expect: |
  swept 4
