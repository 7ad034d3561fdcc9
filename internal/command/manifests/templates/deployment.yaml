{{- define "pods" -}}
{ {{- functionLabel}}: {{.Name}}, {{runtimeLabel}}: standalone}
{{- end -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{.Name}}
  namespace: {{quote .Namespace}}
  {{- template "labels" .}}
spec:
  replicas: 1
  selector:
    matchLabels: {{template "pods" .}}
  template:
    metadata:
      labels: {{template "pods" .}}
    spec:
      nodeSelector: {kubernetes.io/os: linux}
      terminationGracePeriodSeconds: 60
      {{- template "account" .}}
      {{- template "container" .}}
---
# The function needs no caller but Prometheus. The kubelet's probes pass any policy.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{.Name}}
  namespace: {{quote .Namespace}}
  {{- template "labels" .}}
spec:
  podSelector:
    matchLabels: {{template "pods" .}}
  policyTypes: [Ingress]
  ingress:
  - from:
    - namespaceSelector:
        matchLabels: {clusterfn.dev/monitoring: "true"}
    ports:
    - port: http
