# Node n3 is drained, and its Job has started.
apiVersion: maintenance.nvidia.com/v1alpha1
kind: NodeMaintenance
metadata:
  name: os-n3-48d183adbb
  namespace: clusterfn
  uid: request-uid
  labels: {clusterfn.dev/rollout: os}
  annotations: {maintenance.nvidia.com/garbage-collector.ignore: "true", clusterfn.dev/exclusive: "true"}
spec: {requestorID: rollout.os, nodeName: n3, drainSpec: {timeoutSeconds: 300}, additionalRequestors: [rollout.os.job]}
status: {conditions: [{type: Ready, status: "True", reason: Ready, message: Ready, lastTransitionTime: "2026-01-01T00:00:00Z"}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: upgrade, namespace: clusterfn, uid: job-uid, labels: {clusterfn.dev/rollout: os, clusterfn.dev/request: request-uid}}
spec: {template: {spec: {nodeName: n3, restartPolicy: Never, containers: [{name: main, image: upgrade}]}}}
