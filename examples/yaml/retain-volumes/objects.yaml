apiVersion: v1
kind: PersistentVolume
metadata: {name: ledger, labels: {example.com/precious: "true"}}
spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], persistentVolumeReclaimPolicy: Delete, csi: {driver: disk.example.com, volumeHandle: ledger}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: scratch}
spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], persistentVolumeReclaimPolicy: Delete, csi: {driver: disk.example.com, volumeHandle: scratch}}
