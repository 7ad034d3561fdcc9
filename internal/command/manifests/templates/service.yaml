apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: {{.Name}}
  namespace: {{quote .Namespace}}
  {{- template "labels" .}}
    networking.knative.dev/visibility: cluster-local
spec:
  template:
    metadata:
      labels:
        {{functionLabel}}: {{.Name}}
      annotations:
        autoscaling.knative.dev/min-scale: "0"
        # The request that keeps a pod alive must reach the one that has the work.
        autoscaling.knative.dev/max-scale: "1"
        # The shortest that Knative allows. Open work keeps a request in flight, so it is not cut short.
        autoscaling.knative.dev/window: 6s
    spec:
      # Also the pod's grace period, in which it hands over its open work.
      timeoutSeconds: 60
      {{- template "account" .}}
      {{- template "container" .}}
