function: annotate-pv
reason: Each of the other six plugins is switched on by name, and cinder is off unless named.
settings:
  CLUSTERFN_MAPPINGS: aws-ebs, azure-disk, azure-file, gce-pd, portworx-volume, vsphere-volume
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: ebs.csi.aws.com}, spec: {}}
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: disk.csi.azure.com}, spec: {}}
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: file.csi.azure.com}, spec: {}}
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: pd.csi.storage.gke.io}, spec: {}}
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: pxd.portworx.com}, spec: {}}
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: csi.vsphere.vmware.com}, spec: {}}
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: cinder.csi.openstack.org}, spec: {}}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: cinder
  annotations:
    pv.kubernetes.io/provisioned-by: kubernetes.io/cinder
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
  name: aws-ebs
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
  name: azure-disk
  annotations:
    pv.kubernetes.io/provisioned-by: kubernetes.io/azure-disk
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  azureDisk: {diskName: d, diskURI: "https://example.com/d.vhd"}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: azure-file
  annotations:
    pv.kubernetes.io/provisioned-by: kubernetes.io/azure-file
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  azureFile: {secretName: s, shareName: s}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: gce-pd
  annotations:
    pv.kubernetes.io/provisioned-by: kubernetes.io/gce-pd
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  gcePersistentDisk: {pdName: d}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: portworx-volume
  annotations:
    pv.kubernetes.io/provisioned-by: kubernetes.io/portworx-volume
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  portworxVolume: {volumeID: d}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: vsphere-volume
  annotations:
    pv.kubernetes.io/provisioned-by: kubernetes.io/vsphere-volume
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  vsphereVolume: {volumePath: d.vmdk}
status: {phase: Bound}
---
deliver: ping
check:
  apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: cinder
    annotations: {pv.kubernetes.io/provisioned-by: kubernetes.io/cinder}
expect: |
  patch PersistentVolume/aws-ebs: rewrite provisioned-by from kubernetes.io/aws-ebs to ebs.csi.aws.com
    metadata:
      annotations:
        clusterfn.dev/previous-provisioned-by: kubernetes.io/aws-ebs
        pv.kubernetes.io/provisioned-by: ebs.csi.aws.com
  patch PersistentVolume/azure-disk: rewrite provisioned-by from kubernetes.io/azure-disk to disk.csi.azure.com
    metadata:
      annotations:
        clusterfn.dev/previous-provisioned-by: kubernetes.io/azure-disk
        pv.kubernetes.io/provisioned-by: disk.csi.azure.com
  patch PersistentVolume/azure-file: rewrite provisioned-by from kubernetes.io/azure-file to file.csi.azure.com
    metadata:
      annotations:
        clusterfn.dev/previous-provisioned-by: kubernetes.io/azure-file
        pv.kubernetes.io/provisioned-by: file.csi.azure.com
  patch PersistentVolume/gce-pd: rewrite provisioned-by from kubernetes.io/gce-pd to pd.csi.storage.gke.io
    metadata:
      annotations:
        clusterfn.dev/previous-provisioned-by: kubernetes.io/gce-pd
        pv.kubernetes.io/provisioned-by: pd.csi.storage.gke.io
  patch PersistentVolume/portworx-volume: rewrite provisioned-by from kubernetes.io/portworx-volume to pxd.portworx.com
    metadata:
      annotations:
        clusterfn.dev/previous-provisioned-by: kubernetes.io/portworx-volume
        pv.kubernetes.io/provisioned-by: pxd.portworx.com
  patch PersistentVolume/vsphere-volume: rewrite provisioned-by from kubernetes.io/vsphere-volume to csi.vsphere.vmware.com
    metadata:
      annotations:
        clusterfn.dev/previous-provisioned-by: kubernetes.io/vsphere-volume
        pv.kubernetes.io/provisioned-by: csi.vsphere.vmware.com
  swept 7, 6 changed
