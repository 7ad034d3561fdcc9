apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: {{.Name}}
  namespace: {{quote .Namespace}}
  labels:
    networking.knative.dev/visibility: cluster-local
spec:
  template:
    metadata:
      labels:
        {{functionLabel}}: {{.Name}}
      annotations:
        autoscaling.knative.dev/min-scale: "0"
        autoscaling.knative.dev/max-scale: "4"
        # The shortest that Knative allows. Open work keeps a request in flight, so it is not cut short.
        autoscaling.knative.dev/window: 6s
    spec:
      # Also the pod's grace period, in which it sees its last wakes answered.
      timeoutSeconds: 60
      {{- template "account" .}}
      {{- template "container" .}}
