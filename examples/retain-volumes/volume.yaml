apiVersion: v1
kind: PersistentVolume
metadata:
  name: ledger
  labels: {example.com/precious: "true"}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  csi: {driver: disk.example.com, volumeHandle: ledger}
