apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: {{.Name}}
  namespace: {{quote .Namespace}}
  labels:
    networking.knative.dev/visibility: cluster-local
spec:
  template:
    metadata:
      labels:
        {{functionLabel}}: {{.Name}}
      annotations:
        autoscaling.knative.dev/min-scale: "0"
        autoscaling.knative.dev/max-scale: "4"
        # The shortest that Knative allows. Open work keeps a request in flight, so it is not cut short.
        autoscaling.knative.dev/window: 6s
    spec:
      serviceAccountName: {{.Name}}
      enableServiceLinks: false
      # Also the pod's grace period, in which it sees its last wakes answered.
      timeoutSeconds: 60
      {{- with .PullSecret}}
      imagePullSecrets:
      - name: {{quote .}}
      {{- end}}
      containers:
      - name: function
        image: {{quote .Image}}
        envFrom:
        - configMapRef:
            name: {{.Name}}-settings
        env:
        - name: CLUSTERFN_NAMESPACE
          value: {{quote .Namespace}}
        - name: CLUSTERFN_SELF_URL
          value: http://{{.Name}}.{{.Namespace}}.svc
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
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop: [ALL]
          readOnlyRootFilesystem: true
          runAsNonRoot: true
          seccompProfile:
            type: RuntimeDefault
      {{- if .Files}}
        workingDir: /etc/clusterfn
        volumeMounts:
        - name: files
          mountPath: /etc/clusterfn
          readOnly: true
      volumes:
      - name: files
        configMap:
          name: {{.Name}}-files
      {{- end}}
