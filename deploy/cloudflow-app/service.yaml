# Rendered by clusterfn manifests, which replaces edits. Checksum: 07d436a9
apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: cloudflow-app
  namespace: "clusterfn"
  labels:
    clusterfn.dev/function: cloudflow-app
    networking.knative.dev/visibility: cluster-local
spec:
  template:
    metadata:
      labels:
        clusterfn.dev/function: cloudflow-app
      annotations:
        autoscaling.knative.dev/min-scale: "0"
        # The request that keeps a pod alive must reach the one that has the work.
        autoscaling.knative.dev/max-scale: "1"
        # The shortest that Knative allows. Open work keeps a request in flight, so it is not cut short.
        autoscaling.knative.dev/window: 6s
    spec:
      # Also the pod's grace period, in which it hands over its open work.
      timeoutSeconds: 60
      serviceAccountName: cloudflow-app
      enableServiceLinks: false
      containers:
      - name: function
        image: "ko://github.com/clusterfn/clusterfn/cmd/cloudflow-app"
        envFrom:
        - configMapRef:
            name: cloudflow-app-settings
        env:
        - name: CLUSTERFN_NAMESPACE
          value: "clusterfn"
        - name: CLUSTERFN_SELF_URL
          value: http://cloudflow-app.clusterfn.svc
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
