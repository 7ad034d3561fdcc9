# Rendered by clusterfn manifests, which replaces edits. Checksum: 8a3dd708
apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: node-rollout
  namespace: "clusterfn"
  labels:
    networking.knative.dev/visibility: cluster-local
spec:
  template:
    metadata:
      labels:
        clusterfn.dev/function: node-rollout
      annotations:
        autoscaling.knative.dev/min-scale: "0"
        autoscaling.knative.dev/max-scale: "4"
        # The shortest that Knative allows. Open work keeps a request in flight, so it is not cut short.
        autoscaling.knative.dev/window: 6s
    spec:
      # Also the pod's grace period, in which it sees its last wakes answered.
      timeoutSeconds: 60
      serviceAccountName: node-rollout
      enableServiceLinks: false
      containers:
      - name: function
        image: "ko://github.com/clusterfn/clusterfn/cmd/node-rollout"
        envFrom:
        - configMapRef:
            name: node-rollout-settings
        env:
        - name: CLUSTERFN_NAMESPACE
          value: "clusterfn"
        - name: CLUSTERFN_SELF_URL
          value: http://node-rollout.clusterfn.svc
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
