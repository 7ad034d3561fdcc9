{{- /* The parts of a pod's spec that both runtimes share. */}}
{{- define "account"}}
      serviceAccountName: {{.Name}}
      enableServiceLinks: false
      {{- with .PullSecret}}
      imagePullSecrets:
      - name: {{quote .}}
      {{- end}}
{{- end}}
{{- define "container"}}
      containers:
      - name: function
        image: {{quote .Image}}
        envFrom:
        - configMapRef:
            name: {{.Name}}-settings
        env:
        - name: CLUSTERFN_NAMESPACE
          value: {{quote .Namespace}}
        {{- if .Standalone}}
        - name: CLUSTERFN_RUNTIME
          value: standalone
        {{- else}}
        - name: CLUSTERFN_SELF_URL
          value: http://{{.Name}}.{{.Namespace}}.svc
        {{- end}}
        - name: GOMEMLIMIT
          value: 96MiB
        {{- if .Standalone}}
        ports:
        - name: http
          containerPort: 8080
        {{- end}}
        readinessProbe:
          httpGet:
            path: /health/readiness
            {{- if .Standalone}}
            port: http
            {{- end}}
        livenessProbe:
          httpGet:
            path: /health/liveness
            {{- if .Standalone}}
            port: http
            {{- end}}
        resources:
          requests:
            cpu: {{if .Standalone}}10m{{else}}50m{{end}}
            memory: {{if .Standalone}}32Mi{{else}}48Mi{{end}}
          limits:
            cpu: "1"
            memory: 128Mi
        securityContext: {{template "restricted"}}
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
{{- end}}
{{- define "restricted" -}}
{allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}, readOnlyRootFilesystem: true, runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
{{- end}}
