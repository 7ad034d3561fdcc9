groups:
# A standalone function is scraped for these. For one under Knative, the doctor pushes them.
- name: clusterfn-signals
  rules:
  # The gauges come from the cluster, so replicas agree. The long wait lets a pushed value be replaced.
  - alert: ClusterfnSweepOverdue
    expr: |
      time() - max by (namespace, function) (clusterfn_last_sweep_timestamp_seconds)
        > 2.5 * max by (namespace, function) (clusterfn_sweep_period_seconds)
    for: 15m
    labels: {severity: warning}
    annotations:
      summary: "{{label "function"}} has missed two sweeps, so lost work stays undone."
      description: "Run clusterfn doctor {{label "function"}} --probe."
  - alert: ClusterfnObjectsFailing
    expr: max by (namespace, function) (clusterfn_failed_objects) > 0
    for: 15m
    labels: {severity: warning}
    annotations:
      summary: "{{label "function"}} fails on some objects."
      description: "clusterfn doctor {{label "function"}} gives the first causes."
  - alert: ClusterfnObjectsHeld
    expr: max by (namespace, function) (clusterfn_held_objects) > 0
    for: 1h
    labels: {severity: warning}
    annotations:
      summary: "{{label "function"}} holds objects until a person acts."
      description: "clusterfn plan {{label "function"}} gives the cause and the cure for each."
  - alert: ClusterfnObjectsWaiting
    expr: max by (namespace, function) (clusterfn_waiting_objects) > 0
    for: 24h
    labels: {severity: info}
    annotations:
      summary: "{{label "function"}} has had waiting objects at every sweep for a day."
      description: "clusterfn plan {{label "function"}} says what each waits for."
  - alert: ClusterfnBraked
    expr: max by (namespace, function) (clusterfn_braked) > 0
    labels: {severity: warning}
    annotations:
      summary: "{{label "function"}} would remove more than its limit, so it removes nothing."
      description: "clusterfn plan {{label "function"}} shows what is due. Correct the mistake, or run clusterfn approve {{label "function"}}."
  - alert: ClusterfnPaused
    expr: max by (namespace, function) (clusterfn_paused) > 0
    for: 4h
    labels: {severity: info}
    annotations:
      summary: "{{label "function"}} is still paused."
      description: "clusterfn doctor {{label "function"}} says by whom and why."
  - alert: ClusterfnMaintenanceStalled
    expr: max by (namespace, function) (clusterfn_maintenance_oldest_stall_seconds) > 3600
    labels: {severity: warning}
    annotations:
      summary: A maintenance request has been Blocked for over an hour.
      description: clusterfn doctor node-maintenance names it, with the cause.
  - alert: ClusterfnMaintenanceQueueStuck
    expr: |
      max by (namespace, function) (clusterfn_maintenance_queued_requests) > 0
        and max by (namespace, function) (changes(clusterfn_maintenance_queued_requests[1h])) == 0
    for: 5h
    labels: {severity: info}
    annotations:
      summary: The queue of maintenance requests has not moved for hours.
      description: kubectl get nodemaintenances -A shows which requests hold the slots.
  - alert: ClusterfnRolloutHalted
    expr: max by (namespace, function) (clusterfn_rollouts_halted) > 0
    labels: {severity: warning}
    annotations:
      summary: A node rollout has halted at a failed node, or has a mistake in its spec.
      description: clusterfn maintenance rollout names it, with the cause.
  - alert: ClusterfnRolloutBlocked
    expr: max by (namespace, function) (clusterfn_rollouts_blocked) > 0
    for: 30m
    labels: {severity: warning}
    annotations:
      summary: A node rollout has been Blocked for half an hour.
      description: clusterfn maintenance rollout names it, with the cause.
# Only a scrape gives these.
- name: clusterfn-standalone
  rules:
  - alert: ClusterfnWatchBroken
    expr: max by (namespace, function) (clusterfn_broken_watches) > 0
    for: 10m
    labels: {severity: warning}
    annotations:
      summary: "{{label "function"}} cannot watch one of its kinds, so changes wait for a sweep."
      description: Its log names the kind and the cause, such as a missing CRD or right.
  - alert: ClusterfnMemberNotStarted
    expr: max by (namespace, function) (clusterfn_start_failed) > 0
    labels: {severity: warning}
    annotations:
      summary: "{{label "function"}} could not start, so its group runs without it."
      description: "clusterfn doctor {{label "function"}} gives the cause."
  - alert: ClusterfnDecisionsSlow
    expr: histogram_quantile(0.9, sum by (namespace, function, le) (rate(clusterfn_decision_seconds_bucket[30m]))) > 2.5
    for: 30m
    labels: {severity: warning}
    annotations:
      summary: "{{label "function"}} takes over 2.5 s for one decision in ten."
      description: Look at the API server's latency, and at the pod's CPU limit.
# These need kube-state-metrics, and no scrape of a function.
- name: clusterfn-workloads
  rules:
  - alert: ClusterfnDown
    expr: |
      max by (namespace, deployment) (kube_deployment_status_replicas_available{namespace="{{.Namespace}}"}) == 0
        and max by (namespace, deployment) (kube_deployment_spec_replicas{namespace="{{.Namespace}}"}) > 0
    for: 10m
    labels: {severity: critical}
    annotations:
      summary: "{{label "deployment"}}, which runs a function or its source, has no ready pod."
      description: "See kubectl describe -n {{.Namespace}} deployment {{label "deployment"}}."
  - alert: ClusterfnDoctorFailing
    expr: |
      time() - max by (namespace, cronjob) (
        kube_cronjob_status_last_successful_time{namespace="{{.Namespace}}", cronjob=~".+-doctor"}
          or kube_cronjob_created{namespace="{{.Namespace}}", cronjob=~".+-doctor"}
      ) > 1800
    labels: {severity: warning}
    annotations:
      summary: "{{label "cronjob"}} has not passed for half an hour."
      description: The log of its last Job gives each failure with its cure.
