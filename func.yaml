specVersion: 0.36.0
name: annotate-pv
runtime: go
created: 2026-12-25T00:00:00Z
invoke: cloudevent
namespace: clusterfn
build:
  buildEnvs:
  # func's scaffold pins older versions than this module needs, so go build must be free to raise them.
  - name: GOFLAGS
    value: -mod=mod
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
