function: volume-claim
reason: The sweep deletes an unused budget that the function made, and no other.
include: [../objects/crds.yaml]
brief: true
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  namespace: openebs
  name: disksx7k2p
  labels: {openebs.io/cstor-pool-cluster: disks, openebs.io/pool-a: "true", openebs.io/pool-b: "true", openebs.io/pool-c: "true"}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: cstor-pool}
    matchExpressions: [{key: openebs.io/cstor-pool-instance, operator: In, values: [pool-a, pool-b, pool-c]}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  namespace: openebs
  name: cstor-pools-838ca5d8bdb77725
  labels: {clusterfn.dev/function: volume-claim, openebs.io/cstor-pool-cluster: disks, openebs.io/pool-a: "true", openebs.io/pool-b: "true", openebs.io/pool-d: "true"}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: cstor-pool}
    matchExpressions: [{key: openebs.io/cstor-pool-instance, operator: In, values: [pool-a, pool-b, pool-d]}]
---
deliver: add PodDisruptionBudget/openebs/disksx7k2p
---
deliver: ping
check:
  apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {namespace: openebs, name: disksx7k2p}
absent: [PodDisruptionBudget/openebs/cstor-pools-838ca5d8bdb77725]
expect: |
  delete PodDisruptionBudget/openebs/cstor-pools-838ca5d8bdb77725: no claim needs the budget any more
  swept 1, 1 changed
