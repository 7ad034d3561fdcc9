{{- if .Values.monitoring.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: clusterfn
  namespace: {{ quote .Release.Namespace }}
  {{- with .Values.monitoring.labels }}
  labels: {{ toJson . }}
  {{- end }}
spec:
  selector:
    matchLabels: {clusterfn.dev/runtime: standalone}
  podMetricsEndpoints:
  - port: http
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: clusterfn
  namespace: {{ quote .Release.Namespace }}
  {{- with .Values.monitoring.labels }}
  labels: {{ toJson . }}
  {{- end }}
spec:
  {{- .Files.Get "alerts.yaml" | replace "$(CLUSTERFN_NAMESPACE)" .Release.Namespace | nindent 2 }}
{{- end }}
