function: node-rollout
reason: A gate that cannot be read, or whose requirement fails, is closed and says why.
include: [fleet.yaml]
brief: true
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: apps}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: main, image: app}]}}
status: {replicas: 2, readyReplicas: 2}
---
put:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  spec:
    version: v2
    nodeSelector: {matchLabels: {pool: cpu}}
    job: {template: {spec: {containers: [{name: main, image: upgrade}]}}}
    gates:
    - object: {apiVersion: v1, kind: ConfigMap, namespace: apps, name: freeze}
      require: object.data.frozen == 'false'
absent: [NodeMaintenance/clusterfn/os-n3-48d183adbb]
expect: |
  patch NodeRollout/clusterfn/os: take charge of the rollout
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Queued)
  patch-status NodeRollout/clusterfn/os: 0/1 Blocked: n3: The gate on ConfigMap/apps/freeze is closed, since node-rollout may not read that
  note NodeRollout/clusterfn/os Order: The nodes that are left go in this order. no zone: n3
  warning NodeRollout/clusterfn/os Blocked: n3: The gate on ConfigMap/apps/freeze is closed, since node-rollout may not read that. Run: kubectl -n apps create role node-rollout-gate-configmaps-freeze --verb get --resource configmaps --resource-name freeze && kubectl -n apps create rolebinding node-rollout-gate-configmaps-freeze --role node-rollout-gate-configmaps-freeze --serviceaccount clusterfn:node-rollout
  NodeRollout/clusterfn/os waits for what blocks it to pass
---
edit:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  spec:
    gates:
    - object: {apiVersion: apps/v1, kind: Deployment, namespace: apps, name: web}
      require: object.status.redyReplicas >= 2
absent: [NodeMaintenance/clusterfn/os-n3-48d183adbb]
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Blocked: n3: The gate on Deployment/apps/web is closed: require: ${object.status.redyReplicas >= 2} fails: no such key: redyReplicas
  warning NodeRollout/clusterfn/os Blocked: n3: The gate on Deployment/apps/web is closed: require: ${object.status.redyReplicas >= 2} fails: no such key: redyReplicas
---
delete: Deployment/apps/web
absent: [NodeMaintenance/clusterfn/os-n3-48d183adbb]
---
advance: 10s
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Blocked}, {type: Blocked, reason: GateClosed}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Blocked: n3: The gate on Deployment/apps/web is closed, since there is no such object
  warning NodeRollout/clusterfn/os Blocked: n3: The gate on Deployment/apps/web is closed, since there is no such object
