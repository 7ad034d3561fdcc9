# Rendered by clusterfn manifests, which replaces edits. Checksum: c99231e0
# knative, or standalone for Deployments that need no Knative.
runtime: knative

# Each image is REGISTRY/NAME, as make images pushes it. Without a tag or a digest, it is the latest.
registry: ""
tag: ""
# The names of Secrets in the release's namespace.
imagePullSecrets: []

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
  annotate-pv:
    enabled: true
    group: ""
    digest: ""
    settings:
      CLUSTERFN_ALLOW_DISK_DELETION: "false"
      CLUSTERFN_MAPPINGS: "cinder"
      CLUSTERFN_MODE: "report"
      CLUSTERFN_ROLLBACK: ""
  node-maintenance:
    enabled: false
    group: ""
    digest: ""
    settings:
      CLUSTERFN_BLOCK_SCALE_DOWN: "false"
      CLUSTERFN_CONFIG_NAMESPACE: ""
      CLUSTERFN_KNATIVE_NAMESPACES: "knative-serving,knative-eventing,kourier-system,knative-serving-ingress"
      CLUSTERFN_MAX_PER_ZONE: "0"
      CLUSTERFN_MODE: "apply"
      CLUSTERFN_PROTECT_CONTROL_PLANE: "true"
      CLUSTERFN_WAIT_FOR_DETACH: "false"
      # Fixed in this chart, since the roles follow from it.
      CLUSTERFN_WATCH_NAMESPACES: ""
      CLUSTERFN_ZONE_LABEL: "topology.kubernetes.io/zone"
  node-rollout:
    enabled: false
    group: ""
    digest: ""
    settings:
      CLUSTERFN_MIN_READY_SECONDS: "30"
      CLUSTERFN_MODE: "apply"
      CLUSTERFN_PROTECT_CONTROL_PLANE: "true"
      CLUSTERFN_ZONE_LABEL: "topology.kubernetes.io/zone"
  expand-template:
    enabled: false
    group: ""
    digest: ""
    settings:
      CLUSTERFN_MODE: "apply"
      # Fixed in this chart, since the roles follow from it.
      CLUSTERFN_RULES: ""
      # Fixed in this chart, since the roles follow from it.
      CLUSTERFN_WATCH_NAMESPACES: ""
  volume-claim:
    enabled: false
    group: ""
    digest: ""
    settings:
      CLUSTERFN_BASE_DIR: "/var/openebs"
      CLUSTERFN_EXPORTER_IMAGE: ""
      CLUSTERFN_IMAGE_PULL_SECRETS: ""
      CLUSTERFN_MANAGER_IMAGE: ""
      CLUSTERFN_MODE: "apply"
      # The roles follow this. Each namespace must exist.
      CLUSTERFN_OPENEBS_NAMESPACE: "openebs"
      CLUSTERFN_OPENEBS_VERSION: "3.6.0"
      CLUSTERFN_TARGET_IMAGE: ""
      CLUSTERFN_TARGET_SERVICE_ACCOUNT: "openebs-cstor-operator"
  cloudflow-app:
    enabled: false
    group: ""
    digest: ""
    settings:
      CLUSTERFN_AKKA_JAVA_OPTS: "-XX:MaxRAMPercentage=50.0 -Djdk.nio.maxCachedBufferSize=1048576"
      CLUSTERFN_AKKA_LIMITS_CPU: ""
      CLUSTERFN_AKKA_LIMITS_MEMORY: ""
      CLUSTERFN_AKKA_REQUESTS_CPU: "0.1"
      CLUSTERFN_AKKA_REQUESTS_MEMORY: "128M"
      # The roles follow this. Each namespace must exist.
      CLUSTERFN_APP_NAMESPACES: "default"
      CLUSTERFN_MODE: "apply"
  clean-up:
    enabled: false
    group: "catalog"
    digest: ""
    settings:
      # Fixed in this chart, since the roles follow from it.
      CLUSTERFN_FUNCTION_FILE: "catalog-clean-up.fn.yaml"
  default-budget:
    enabled: false
    group: "catalog"
    digest: ""
    settings:
      # Fixed in this chart, since the roles follow from it.
      CLUSTERFN_FUNCTION_FILE: "catalog-default-budget.fn.yaml"
  drain-unhealthy:
    enabled: false
    group: "catalog"
    digest: ""
    settings:
      # Fixed in this chart, since the roles follow from it.
      CLUSTERFN_FUNCTION_FILE: "catalog-drain-unhealthy.fn.yaml"
  expire:
    enabled: false
    group: "catalog"
    digest: ""
    settings:
      # Fixed in this chart, since the roles follow from it.
      CLUSTERFN_FUNCTION_FILE: "catalog-expire.fn.yaml"
  mirror:
    enabled: false
    group: "catalog"
    digest: ""
    settings:
      # Fixed in this chart, since the roles follow from it.
      CLUSTERFN_FUNCTION_FILE: "catalog-mirror.fn.yaml"
  namespace-baseline:
    enabled: false
    group: "catalog"
    digest: ""
    settings:
      # Fixed in this chart, since the roles follow from it.
      CLUSTERFN_FUNCTION_FILE: "catalog-namespace-baseline.fn.yaml"
  node-labels:
    enabled: false
    group: "catalog"
    digest: ""
    settings:
      # Fixed in this chart, since the roles follow from it.
      CLUSTERFN_FUNCTION_FILE: "catalog-node-labels.fn.yaml"
  off-hours:
    enabled: false
    group: "catalog"
    digest: ""
    settings:
      # Fixed in this chart, since the roles follow from it.
      CLUSTERFN_FUNCTION_FILE: "catalog-off-hours.fn.yaml"
  pull-secret:
    enabled: false
    group: "catalog"
    digest: ""
    settings:
      # Fixed in this chart, since the roles follow from it.
      CLUSTERFN_FUNCTION_FILE: "catalog-pull-secret.fn.yaml"
  restart-on-change:
    enabled: false
    group: "catalog"
    digest: ""
    settings:
      # Fixed in this chart, since the roles follow from it.
      CLUSTERFN_FUNCTION_FILE: "catalog-restart-on-change.fn.yaml"
  retain-volumes:
    enabled: false
    group: "catalog"
    digest: ""
    settings:
      # Fixed in this chart, since the roles follow from it.
      CLUSTERFN_FUNCTION_FILE: "catalog-retain-volumes.fn.yaml"

# By a group's name: its own resources, placement and replicas.
groups: {}
# Pins the image function-group, which a group with a built-in function runs.
groupDigest: ""

# A CronJob for each function, which runs clusterfn doctor every ten minutes.
doctor:
  enabled: false
  digest: ""
  # The URL of a Prometheus Pushgateway, for the gauges of functions that sleep.
  pushgateway: ""

# A PodMonitor and the alert rules, for the Prometheus operator.
monitoring:
  enabled: false
  # Those by which your Prometheus selects them.
  labels: {}
