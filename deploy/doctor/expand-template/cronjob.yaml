# Rendered by clusterfn manifests, which replaces edits. Checksum: 06687779
apiVersion: batch/v1
kind: CronJob
metadata:
  name: expand-template-doctor
  namespace: "clusterfn"
spec:
  schedule: "2-59/10 * * * *"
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
          serviceAccountName: expand-template-doctor
          enableServiceLinks: false
          containers:
          - name: doctor
            image: "ko://github.com/clusterfn/clusterfn/cmd/clusterfn"
            # The wait lets a rollout pass.
            args: [doctor, expand-template, --namespace=clusterfn, --wait=1m, --search=false]
            resources:
              requests: {cpu: 10m, memory: 64Mi}
              limits: {cpu: "1", memory: 256Mi}
            securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}, readOnlyRootFilesystem: true, runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
