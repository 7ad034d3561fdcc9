{{- if eq .Values.runtime "standalone" }}
{{- range $group := include "clusterfn.groups" . | fromJson }}
{{- $pods := dict "clusterfn.dev/function" $group.name "clusterfn.dev/runtime" "standalone" | toJson }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $group.name }}
  namespace: {{ quote $.Release.Namespace }}
  labels:
    {{- include "clusterfn.labels" $group | nindent 4 }}
spec:
  replicas: {{ dig "replicas" 1 $group.values }}
  selector:
    matchLabels: {{ $pods }}
  template:
    metadata:
      labels: {{ $pods }}
    spec:
      terminationGracePeriodSeconds: 60
      {{- include "clusterfn.pod" (dict "root" $ "group" $group) | nindent 6 }}
---
# The pod needs no caller but Prometheus. The kubelet's probes pass any policy.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ $group.name }}
  namespace: {{ quote $.Release.Namespace }}
  labels:
    {{- include "clusterfn.labels" $group | nindent 4 }}
spec:
  podSelector:
    matchLabels: {{ $pods }}
  policyTypes: [Ingress]
  ingress:
  - from:
    - namespaceSelector:
        matchLabels: {clusterfn.dev/monitoring: "true"}
    ports:
    - port: http
{{- end }}
{{- end }}
