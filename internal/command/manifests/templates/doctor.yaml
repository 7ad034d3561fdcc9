apiVersion: batch/v1
kind: CronJob
metadata:
  name: {{.Doctor.Name}}
  namespace: {{quote .Namespace}}
spec:
  schedule: {{quote .Doctor.Schedule}}
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 300
  successfulJobsHistoryLimit: 1
  failedJobsHistoryLimit: 1
  jobTemplate:
    spec:
      backoffLimit: 0
      activeDeadlineSeconds: 300
      template:
        spec:
          restartPolicy: Never
          nodeSelector: {kubernetes.io/os: linux}
          serviceAccountName: {{.Doctor.Name}}
          enableServiceLinks: false
          {{- with .PullSecret}}
          imagePullSecrets:
          - name: {{quote .}}
          {{- end}}
          containers:
          - name: doctor
            image: {{quote .Doctor.Image}}
            # The wait lets a rollout pass.
            args: [doctor, {{.Name}}, --namespace={{.Namespace}}, --wait=1m, --search=false]
            resources:
              requests: {cpu: 10m, memory: 64Mi}
              limits: {cpu: "1", memory: 256Mi}
            securityContext: {{template "restricted"}}
