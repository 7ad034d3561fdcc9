function: volume-claim
reason: A claim that can never bind gets a Warning and no children, and stops no other.
include: [../objects/crds.yaml, ../objects/pools.yaml]
brief: true
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeConfig
metadata:
  namespace: openebs
  name: pv-1
  uid: uid-claim-pv-1
  labels: {openebs.io/cstor-pool-cluster: disks}
  annotations: {openebs.io/persistent-volume-claim: data}
  finalizers: [cvc.openebs.io/finalizer]
spec:
  capacity: {storage: 5Gi}
  provision: {capacity: {storage: 5Gi}, replicaCount: 0}
  policy: {provision: {replicaAffinity: false}, replica: {}, target: {}}
status: {phase: Pending}
versionDetails: {}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeConfig
metadata:
  namespace: openebs
  name: pv-2
  uid: uid-claim-pv-2
  labels: {openebs.io/cstor-pool-cluster: disks}
  annotations: {openebs.io/persistent-volume-claim: data}
  finalizers: [cvc.openebs.io/finalizer]
spec:
  capacity: {storage: 5Gi}
  provision: {capacity: {storage: 5Gi}, replicaCount: -1}
  policy: {provision: {replicaAffinity: false}, replica: {}, target: {}}
status: {phase: Pending}
versionDetails: {}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeConfig
metadata:
  namespace: openebs
  name: pv-3
  uid: uid-claim-pv-3
  labels: {openebs.io/cstor-pool-cluster: disks}
  annotations: {openebs.io/persistent-volume-claim: data}
  finalizers: [cvc.openebs.io/finalizer]
spec:
  capacity: {storage: 5Gi}
  provision: {capacity: {storage: 5Gi}, replicaCount: 1}
  policy: {provision: {replicaAffinity: false}, replica: {}, target: {}}
  cstorVolumeSource: no-snapshot
status: {phase: Pending}
versionDetails: {}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeConfig
metadata:
  namespace: openebs
  name: pv-4
  uid: uid-claim-pv-4
  labels: {openebs.io/cstor-pool-cluster: disks}
  annotations: {openebs.io/persistent-volume-claim: data}
  finalizers: [cvc.openebs.io/finalizer]
spec:
  capacity: {storage: 5Gi}
  provision: {capacity: {storage: 5Gi}, replicaCount: 1}
  policy: {provision: {replicaAffinity: false}, replica: {}, target: {}}
  cstorVolumeSource: a,b=c@snap
status: {phase: Pending}
versionDetails: {}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeConfig
metadata:
  namespace: openebs
  name: pv-5
  uid: uid-claim-pv-5
  labels: {openebs.io/cstor-pool-cluster: ""}
  annotations: {openebs.io/persistent-volume-claim: data}
  finalizers: [cvc.openebs.io/finalizer]
spec:
  capacity: {storage: 5Gi}
  provision: {capacity: {storage: 5Gi}, replicaCount: 1}
  policy: {provision: {replicaAffinity: false}, replica: {}, target: {}}
status: {phase: Pending}
versionDetails: {}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeConfig
metadata:
  namespace: openebs
  name: pv-6
  uid: uid-claim-pv-6
  labels: {openebs.io/cstor-pool-cluster: disks}
  annotations: {openebs.io/persistent-volume-claim: data}
  finalizers: [cvc.openebs.io/finalizer]
spec:
  capacity: {storage: "0"}
  provision: {capacity: {storage: "0"}, replicaCount: 1}
  policy: {provision: {replicaAffinity: false}, replica: {}, target: {}}
status: {phase: Pending}
versionDetails: {}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeConfig
metadata:
  namespace: openebs
  name: pv.7
  uid: uid-claim-pv.7
  labels: {openebs.io/cstor-pool-cluster: disks}
  annotations: {openebs.io/persistent-volume-claim: data}
  finalizers: [cvc.openebs.io/finalizer]
spec:
  capacity: {storage: 5Gi}
  provision: {capacity: {storage: 5Gi}, replicaCount: 1}
  policy: {provision: {replicaAffinity: false}, replica: {}, target: {}}
status: {phase: Pending}
versionDetails: {}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeConfig
metadata:
  namespace: openebs
  name: pv-8
  uid: uid-claim-pv-8
  labels: {openebs.io/cstor-pool-cluster: disks}
  annotations: {openebs.io/persistent-volume-claim: data, openebs.io/volume-policy: ../x}
  finalizers: [cvc.openebs.io/finalizer]
spec:
  capacity: {storage: 5Gi}
  provision: {capacity: {storage: 5Gi}, replicaCount: 1}
  policy: {provision: {replicaAffinity: false}, replica: {}, target: {}}
status: {phase: Pending}
versionDetails: {}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeConfig
metadata:
  namespace: openebs
  name: pv-9
  uid: uid-claim-pv-9
  labels: {openebs.io/cstor-pool-cluster: disks}
  annotations: {openebs.io/persistent-volume-claim: data}
  finalizers: [cvc.openebs.io/finalizer]
spec:
  capacity: {storage: 5Gi}
  provision: {capacity: {storage: 5Gi}, replicaCount: 1}
  policy: {provision: {replicaAffinity: false}, replica: {}, target: {}}
status: {phase: Failed}
versionDetails: {}
---
deliver: ping
check:
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-1}
  status: {phase: Pending}
- apiVersion: cstor.openebs.io/v1
  kind: CStorVolumeConfig
  metadata: {namespace: openebs, name: pv-3}
  status: {phase: Pending}
absent: [Service/openebs/pv-1, CStorVolume/openebs/pv-1, Deployment/openebs/pv-1-target, Service/openebs/pv-3]
expect: |
  warning CStorVolumeConfig/openebs/pv-1 InvalidClaim: spec.provision.replicaCount is 0. Set the StorageClass's replicaCount to 1 or more, and make the PersistentVolumeClaim again
  warning CStorVolumeConfig/openebs/pv-2 InvalidClaim: spec.provision.replicaCount is -1. Set the StorageClass's replicaCount to 1 or more, and make the PersistentVolumeClaim again
  warning CStorVolumeConfig/openebs/pv-3 InvalidClaim: spec.cstorVolumeSource is "no-snapshot", not VOLUME@SNAPSHOT. Correct the data source, and make the PersistentVolumeClaim again
  warning CStorVolumeConfig/openebs/pv-4 InvalidClaim: spec.cstorVolumeSource is "a,b=c@snap", not VOLUME@SNAPSHOT. Correct the data source, and make the PersistentVolumeClaim again
  warning CStorVolumeConfig/openebs/pv-5 InvalidClaim: The label openebs.io/cstor-pool-cluster is missing. Set the StorageClass's cstorPoolCluster, and make the PersistentVolumeClaim again
  warning CStorVolumeConfig/openebs/pv-6 InvalidClaim: spec.capacity.storage or spec.provision.capacity.storage is not above zero. Ask for a size, and make the PersistentVolumeClaim again
  warning CStorVolumeConfig/openebs/pv-8 PolicyMissing: There is no CStorVolumePolicy "../x" in openebs. Create it, and the claim binds
  warning CStorVolumeConfig/openebs/pv-9 InvalidClaim: status.phase is "Failed", so the claim is left alone. Set it to Pending if the volume is yet to be made
  warning CStorVolumeConfig/openebs/pv.7 InvalidClaim: The claim's name cannot be a Service's. Give the CSI provisioner a short volume name prefix that starts with a letter, and make the PersistentVolumeClaim again
  swept 9, 9 held
