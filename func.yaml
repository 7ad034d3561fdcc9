specVersion: 0.36.0
name: annotate-pv
runtime: go
created: 2026-12-25T00:00:00Z
invoke: cloudevent
namespace: clusterfn
run:
  envs:
  - name: CLUSTERFN_MODE
    value: report
  - name: CLUSTERFN_SELF_URL
    value: http://annotate-pv.clusterfn.svc
deploy:
  serviceAccountName: annotate-pv
  labels:
  - key: networking.knative.dev/visibility
    value: cluster-local
