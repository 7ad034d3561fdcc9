# Rendered by clusterfn manifests, which replaces edits. Checksum: cf0ec96e
apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: expand-template
  namespace: "clusterfn"
  labels:
    clusterfn.dev/function: expand-template
    networking.knative.dev/visibility: cluster-local
spec:
  template:
    metadata:
      labels:
        clusterfn.dev/function: expand-template
      annotations:
        autoscaling.knative.dev/min-scale: "0"
        # The request that keeps a pod alive must reach the one that has the work.
        autoscaling.knative.dev/max-scale: "1"
        # The shortest that Knative allows. Open work keeps a request in flight, so it is not cut short.
        autoscaling.knative.dev/window: 6s
    spec:
      # Also the pod's grace period, in which it hands over its open work.
      timeoutSeconds: 60
      serviceAccountName: expand-template
      enableServiceLinks: false
      containers:
      - name: function
        image: "ko://github.com/clusterfn/clusterfn/cmd/expand-template"
        envFrom:
        - configMapRef:
            name: expand-template-settings
        env:
        - name: CLUSTERFN_NAMESPACE
          value: "clusterfn"
        - name: CLUSTERFN_SELF_URL
          value: http://expand-template.clusterfn.svc
        - name: GOMEMLIMIT
          value: 96MiB
        readinessProbe:
          httpGet:
            path: /health/readiness
        livenessProbe:
          httpGet:
            path: /health/liveness
        resources:
          requests:
            cpu: 50m
            memory: 48Mi
          limits:
            cpu: "1"
            memory: 128Mi
        securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}, readOnlyRootFilesystem: true, runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
