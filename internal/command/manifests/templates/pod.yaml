{{- /* The parts of a pod's spec that both runtimes share. */}}
{{- define "labels"}}
  labels:
    {{functionLabel}}: {{.Name}}
    {{- if .Shared}}
    {{groupLabel}}: {{.Name}}
    {{- end}}
{{- end}}
{{- define "account"}}
      serviceAccountName: {{.Name}}
      enableServiceLinks: false
      {{- with .Options.PullSecret}}
      imagePullSecrets:
      - name: {{quote .}}
      {{- end}}
{{- end}}
{{- define "container"}}
      containers:
      - name: function
        image: {{quote .Image}}
        envFrom:
        {{- range .Functions}}
        - configMapRef:
            name: {{.Name}}-settings
          {{- if $.Shared}}
            optional: true
          prefix: {{memberPrefix .Name}}
          {{- end}}
        {{- end}}
        env:
        {{- if .Shared}}
        - name: CLUSTERFN_GROUP
          value: {{quote .Name}}
        - name: CLUSTERFN_MEMBERS
          value: {{quote (join .Names ",")}}
        {{- end}}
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
          value: {{if .Shared}}192MiB{{else}}96MiB{{end}}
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
            memory: {{if .Shared}}64Mi{{else if .Standalone}}32Mi{{else}}48Mi{{end}}
          limits:
            cpu: "1"
            memory: {{if .Shared}}256Mi{{else}}128Mi{{end}}
        securityContext: {{template "restricted"}}
      {{- with .WithFiles}}
        workingDir: /etc/clusterfn
        volumeMounts:
        {{- range .}}
        - name: {{if $.Shared}}{{quote .Name}}{{else}}files{{end}}
          mountPath: /etc/clusterfn{{if $.Shared}}/{{.Name}}{{end}}
          readOnly: true
        {{- end}}
      volumes:
      {{- range .}}
      - name: {{if $.Shared}}{{quote .Name}}{{else}}files{{end}}
        configMap:
          name: {{.Name}}-files
          {{- if $.Shared}}
          optional: true
          {{- end}}
      {{- end}}
      {{- end}}
{{- end}}
{{- define "restricted" -}}
{allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}, readOnlyRootFilesystem: true, runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
{{- end}}
