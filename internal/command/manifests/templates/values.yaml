# knative, or standalone for Deployments that need no Knative.
runtime: {{.Runtime}}

# Each image is REGISTRY/NAME, as make images pushes it. Without a tag or a digest, it is the latest.
registry: {{quote .Registry}}
tag: ""
# The names of Secrets in the release's namespace.
imagePullSecrets: [{{with .PullSecret}}{{quote .}}{{end}}]

# These hold for every function. Each can also be given for one function, and then replaces the general one.
# Resources are merged into the shipped requests and limits. Knative has a feature flag for each of the others.
resources: {}
nodeSelector: {}
tolerations: []
affinity: {}
priorityClassName: ""
# For the runtime standalone.
replicas: 1

# Each function's page lists its settings. Functions with the same group share one pod.
functions:
{{- range $f := .Functions}}
  {{.Name}}:
    enabled: {{.Enabled}}
    group: {{quote .Group}}
    digest: {{quote .Digest}}
    settings:{{if not .Settings}} {}{{end}}
    {{- range $name, $value := .Settings}}
      {{- if isFixed $f $name}}
      # Fixed in this chart, since the roles follow from it.
      {{- else if isPlace $f $name}}
      # The roles follow this. Each namespace must exist.
      {{- end}}
      {{$name}}: {{quote $value}}
    {{- end}}
{{- end}}

# By a group's name: its own resources, placement and replicas.
groups: {}
# Pins the image function-group, which a group with a built-in function runs.
groupDigest: {{quote .GroupDigest}}

# A CronJob for each function, which runs clusterfn doctor every ten minutes.
doctor:
  enabled: false
  digest: {{quote .DoctorDigest}}
  # The URL of a Prometheus Pushgateway, for the gauges of functions that sleep.
  pushgateway: ""

# A PodMonitor and the alert rules, for the Prometheus operator.
monitoring:
  enabled: false
  # Those by which your Prometheus selects them.
  labels: {}
