apiVersion: cstor.openebs.io/v1
kind: CStorPoolInstance
metadata:
  namespace: openebs
  name: pool-a
  uid: uid-pool-a
  labels: {openebs.io/cstor-pool-cluster: disks, kubernetes.io/hostname: node-a}
spec: {hostName: node-a, nodeSelector: {}, dataRaidGroups: []}
status: {phase: ONLINE, readOnly: false, provisionedReplicas: 0, healthyReplicas: 0}
---
apiVersion: cstor.openebs.io/v1
kind: CStorPoolInstance
metadata:
  namespace: openebs
  name: pool-b
  uid: uid-pool-b
  labels: {openebs.io/cstor-pool-cluster: disks, kubernetes.io/hostname: node-b}
spec: {hostName: node-b, nodeSelector: {}, dataRaidGroups: []}
status: {phase: ONLINE, readOnly: false, provisionedReplicas: 0, healthyReplicas: 0}
---
apiVersion: cstor.openebs.io/v1
kind: CStorPoolInstance
metadata:
  namespace: openebs
  name: pool-c
  uid: uid-pool-c
  labels: {openebs.io/cstor-pool-cluster: disks, kubernetes.io/hostname: node-c}
spec: {hostName: node-c, nodeSelector: {}, dataRaidGroups: []}
status: {phase: ONLINE, readOnly: false, provisionedReplicas: 0, healthyReplicas: 0}
