{{- if .Values.doctor.enabled }}
{{- range $group := include "clusterfn.groups" . | fromJson }}
{{- range $f := $group.members }}
{{- $name := printf "%.45s-doctor" $f.name }}
{{- $labels := dict "clusterfn.dev/function" $f.name }}
{{- include "clusterfn.account" (dict "root" $ "name" $name "labels" $labels "rules" (list (get $f.doctorRules $.Values.runtime)) "namespaces" $f.namespaces) }}
---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: {{ $name }}
  namespace: {{ quote $.Release.Namespace }}
  labels: {{ toJson $labels }}
spec:
  schedule: {{ quote $f.doctorSchedule }}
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
          serviceAccountName: {{ $name }}
          {{- include "clusterfn.placement" (dict "root" $ "values" $group.values "linux" true) | nindent 10 }}
          containers:
          - name: doctor
            image: {{ include "clusterfn.image" (dict "root" $ "image" "clusterfn" "digest" $.Values.doctor.digest) | quote }}
            args:
            - doctor
            - {{ $f.name }}
            - --namespace={{ $.Release.Namespace }}
            # The wait lets a rollout pass.
            - --wait=1m
            - --search=false
            {{- with $.Values.doctor.pushgateway }}
            - {{ print "--push=" . | quote }}
            {{- end }}
            resources:
              requests: {cpu: 10m, memory: 64Mi}
              limits: {cpu: "1", memory: 256Mi}
            securityContext:
              {{- include "clusterfn.securityContext" . | nindent 14 }}
{{- end }}
{{- end }}
{{- end }}
