# The Service and target of pv-1 as cvc-operator leaves them, with images other than the defaults.
apiVersion: v1
kind: Service
metadata:
  namespace: openebs
  name: pv-1
  labels: {openebs.io/persistent-volume: pv-1, openebs.io/target-service: cstor-target-svc}
  ownerReferences: [{apiVersion: cstor.openebs.io/v1, kind: CStorVolumeConfig, name: pv-1, uid: uid-claim-pv-1, controller: true}]
spec: {clusterIP: 10.0.7.7, ports: [{name: cstor-iscsi, port: 3260}]}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  namespace: openebs
  name: pv-1-target
  labels: &selector {app: cstor-volume-manager, openebs.io/target: cstor-target, openebs.io/persistent-volume: pv-1}
  ownerReferences: [{apiVersion: cstor.openebs.io/v1, kind: CStorVolume, name: pv-1, uid: uid-volume, controller: true}]
spec:
  selector: {matchLabels: *selector}
  template:
    metadata: {labels: *selector}
    spec:
      affinity: {}
      tolerations:
      - {key: node.alpha.kubernetes.io/notReady, operator: Exists, effect: NoExecute, tolerationSeconds: 30}
      - {key: node.alpha.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 30}
      - {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 30}
      - {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 30}
      containers:
      - name: cstor-istgt
        image: mirror.example/cstor-istgt:3.6.0
        env: [{name: QueueDepth, value: "32"}, {name: Luworkers, value: "6"}]
        resources: &none {requests: {cpu: "0", memory: "0"}, limits: {cpu: "0", memory: "0"}}
      - {name: maya-volume-exporter, image: "mirror.example/m-exporter:3.6.0", resources: *none}
      - {name: cstor-volume-mgmt, image: "mirror.example/cstor-volume-manager:3.6.0", resources: *none}
