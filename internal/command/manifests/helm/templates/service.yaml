{{- if eq .Values.runtime "knative" }}
{{- range $group := include "clusterfn.groups" . | fromJson }}
---
apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: {{ $group.name }}
  namespace: {{ quote $.Release.Namespace }}
  labels:
    {{- include "clusterfn.labels" $group | nindent 4 }}
    networking.knative.dev/visibility: cluster-local
spec:
  template:
    metadata:
      labels:
        clusterfn.dev/function: {{ $group.name }}
      annotations:
        autoscaling.knative.dev/min-scale: "0"
        # The request that keeps a pod alive must reach the one that has the work.
        autoscaling.knative.dev/max-scale: "1"
        autoscaling.knative.dev/window: 6s
    spec:
      # Also the pod's grace period, in which it hands over its open work.
      timeoutSeconds: 60
      {{- include "clusterfn.pod" (dict "root" $ "group" $group) | nindent 6 }}
{{- end }}
{{- end }}
