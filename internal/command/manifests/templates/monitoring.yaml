apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: clusterfn
  namespace: {{quote .Namespace}}
spec:
  selector:
    matchLabels: { {{- runtimeLabel}}: standalone}
  podMetricsEndpoints:
  - port: http
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: clusterfn
  namespace: {{quote .Namespace}}
spec:
{{.Alerts}}
