# Rendered by clusterfn manifests, which replaces edits. Checksum: e926dd5c
- apiVersion: monitoring.coreos.com/v1
  kind: PodMonitor
  metadata:
    name: clusterfn
    namespace: $(CLUSTERFN_NAMESPACE)
  spec:
    podMetricsEndpoints:
    - port: http
    selector:
      matchLabels:
        clusterfn.dev/runtime: standalone
- apiVersion: monitoring.coreos.com/v1
  kind: PrometheusRule
  metadata:
    name: clusterfn
    namespace: $(CLUSTERFN_NAMESPACE)
  spec:
    groups:
    - name: clusterfn-signals
      rules:
      - alert: ClusterfnSweepOverdue
        annotations:
          description: Run clusterfn doctor {{ $labels.function }} --probe.
          summary: '{{ $labels.function }} has missed two sweeps, so lost work stays
            undone.'
        expr: |
          time() - max by (namespace, function) (clusterfn_last_sweep_timestamp_seconds)
            > 2.5 * max by (namespace, function) (clusterfn_sweep_period_seconds)
        for: 15m
        labels:
          severity: warning
      - alert: ClusterfnObjectsFailing
        annotations:
          description: clusterfn doctor {{ $labels.function }} gives the first causes.
          summary: '{{ $labels.function }} fails on some objects.'
        expr: max by (namespace, function) (clusterfn_failed_objects) > 0
        for: 15m
        labels:
          severity: warning
      - alert: ClusterfnObjectsHeld
        annotations:
          description: clusterfn plan {{ $labels.function }} gives the cause and the
            cure for each.
          summary: '{{ $labels.function }} holds objects until a person acts.'
        expr: max by (namespace, function) (clusterfn_held_objects) > 0
        for: 1h
        labels:
          severity: warning
      - alert: ClusterfnObjectsWaiting
        annotations:
          description: clusterfn plan {{ $labels.function }} says what each waits
            for.
          summary: '{{ $labels.function }} has had waiting objects at every sweep
            for a day.'
        expr: max by (namespace, function) (clusterfn_waiting_objects) > 0
        for: 24h
        labels:
          severity: info
      - alert: ClusterfnBraked
        annotations:
          description: clusterfn plan {{ $labels.function }} shows what is due. Correct
            the mistake, or run clusterfn approve {{ $labels.function }}.
          summary: '{{ $labels.function }} would remove more than its limit, so it
            removes nothing.'
        expr: max by (namespace, function) (clusterfn_braked) > 0
        labels:
          severity: warning
      - alert: ClusterfnPaused
        annotations:
          description: clusterfn doctor {{ $labels.function }} says by whom and why.
          summary: '{{ $labels.function }} is still paused.'
        expr: max by (namespace, function) (clusterfn_paused) > 0
        for: 4h
        labels:
          severity: info
      - alert: ClusterfnMaintenanceStalled
        annotations:
          description: clusterfn doctor node-maintenance names it, with the cause.
          summary: A maintenance request has been Blocked for over an hour.
        expr: max by (namespace, function) (clusterfn_maintenance_oldest_stall_seconds)
          > 3600
        labels:
          severity: warning
      - alert: ClusterfnMaintenanceQueueStuck
        annotations:
          description: kubectl get nodemaintenances -A shows which requests hold the
            slots.
          summary: The queue of maintenance requests has not moved for hours.
        expr: |
          max by (namespace, function) (clusterfn_maintenance_queued_requests) > 0
            and max by (namespace, function) (changes(clusterfn_maintenance_queued_requests[1h])) == 0
        for: 5h
        labels:
          severity: info
      - alert: ClusterfnRolloutHalted
        annotations:
          description: clusterfn maintenance rollout names it, with the cause.
          summary: A node rollout has halted at a failed node, or has a mistake in
            its spec.
        expr: max by (namespace, function) (clusterfn_rollouts_halted) > 0
        labels:
          severity: warning
      - alert: ClusterfnRolloutBlocked
        annotations:
          description: clusterfn maintenance rollout names it, with the cause.
          summary: A node rollout has been Blocked for half an hour.
        expr: max by (namespace, function) (clusterfn_rollouts_blocked) > 0
        for: 30m
        labels:
          severity: warning
    - name: clusterfn-standalone
      rules:
      - alert: ClusterfnWatchBroken
        annotations:
          description: Its log names the kind and the cause, such as a missing CRD
            or right.
          summary: '{{ $labels.function }} cannot watch one of its kinds, so changes
            wait for a sweep.'
        expr: max by (namespace, function) (clusterfn_broken_watches) > 0
        for: 10m
        labels:
          severity: warning
      - alert: ClusterfnDecisionsSlow
        annotations:
          description: Look at the API server's latency, and at the pod's CPU limit.
          summary: '{{ $labels.function }} takes over 2.5 s for one decision in ten.'
        expr: histogram_quantile(0.9, sum by (namespace, function, le) (rate(clusterfn_decision_seconds_bucket[30m])))
          > 2.5
        for: 30m
        labels:
          severity: warning
    - name: clusterfn-workloads
      rules:
      - alert: ClusterfnDown
        annotations:
          description: See kubectl describe -n $(CLUSTERFN_NAMESPACE) deployment {{
            $labels.deployment }}.
          summary: '{{ $labels.deployment }}, which runs a function or its source,
            has no ready pod.'
        expr: |
          max by (namespace, deployment) (kube_deployment_status_replicas_available{namespace="$(CLUSTERFN_NAMESPACE)"}) == 0
            and max by (namespace, deployment) (kube_deployment_spec_replicas{namespace="$(CLUSTERFN_NAMESPACE)"}) > 0
        for: 10m
        labels:
          severity: critical
      - alert: ClusterfnDoctorFailing
        annotations:
          description: The log of its last Job gives each failure with its cure.
          summary: '{{ $labels.cronjob }} has not passed for half an hour.'
        expr: |
          time() - max by (namespace, cronjob) (
            kube_cronjob_status_last_successful_time{namespace="$(CLUSTERFN_NAMESPACE)", cronjob=~".+-doctor"}
              or kube_cronjob_created{namespace="$(CLUSTERFN_NAMESPACE)", cronjob=~".+-doctor"}
          ) > 1800
        labels:
          severity: warning
