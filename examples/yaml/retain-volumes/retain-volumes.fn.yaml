function: retain-volumes
summary: Keeps the disks of precious volumes
for: {apiVersion: v1, kind: PersistentVolume, selector: example.com/precious=true}
patch:
  spec: {persistentVolumeReclaimPolicy: Retain}
