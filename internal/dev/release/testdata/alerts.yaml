# For promtool test rules. Each check lists every alert that is firing.
rule_files: [../../../../deploy/monitoring/alerts.yaml]
evaluation_interval: 1m
tests:
- name: a healthy function, and then two replicas whose sweeps stop
  interval: 1m
  input_series:
  - {series: 'clusterfn_sweep_period_seconds{namespace="clusterfn", function="annotate-pv", pod="a"}', values: '600x120'}
  - {series: 'clusterfn_last_sweep_timestamp_seconds{namespace="clusterfn", function="annotate-pv", pod="a"}', values: '0+60x60 3600x60'}
  - {series: 'clusterfn_last_sweep_timestamp_seconds{namespace="clusterfn", function="annotate-pv", pod="b"}', values: '0+60x60 3600x60'}
  - {series: 'clusterfn_held_objects{namespace="clusterfn", function="annotate-pv"}', values: '0x120'}
  - {series: 'clusterfn_waiting_objects{namespace="clusterfn", function="annotate-pv"}', values: '0x120'}
  - {series: 'clusterfn_failed_objects{namespace="clusterfn", function="annotate-pv"}', values: '0x120'}
  - {series: 'clusterfn_paused{namespace="clusterfn", function="annotate-pv"}', values: '0x120'}
  - {series: 'clusterfn_broken_watches{namespace="clusterfn", function="annotate-pv"}', values: '0x120'}
  promql_expr_test:
  - eval_time: 60m
    expr: ALERTS{alertstate="firing"}
    exp_samples: []
  - eval_time: 99m
    expr: ALERTS{alertstate="firing"}
    exp_samples: []
  - eval_time: 102m
    expr: ALERTS{alertstate="firing"}
    exp_samples:
    - {value: 1, labels: 'ALERTS{alertname="ClusterfnSweepOverdue", alertstate="firing", namespace="clusterfn", function="annotate-pv", severity="warning"}'}

- name: a sweep every minute that the doctor pushes every ten
  interval: 1m
  input_series:
  - {series: 'clusterfn_sweep_period_seconds{namespace="clusterfn", function="annotate-pv"}', values: '60x50'}
  - {series: 'clusterfn_last_sweep_timestamp_seconds{namespace="clusterfn", function="annotate-pv"}', values: '0x9 600x9 1200x9 1800x9 2400x9'}
  promql_expr_test:
  - eval_time: 29m
    expr: ALERTS{alertstate="firing"}
    exp_samples: []
  - eval_time: 49m
    expr: ALERTS{alertstate="firing"}
    exp_samples: []

- name: objects that fail, are held or wait
  interval: 1m
  input_series:
  - {series: 'clusterfn_failed_objects{namespace="clusterfn", function="annotate-pv"}', values: '1x1500'}
  - {series: 'clusterfn_held_objects{namespace="clusterfn", function="annotate-pv"}', values: '1x1500'}
  - {series: 'clusterfn_waiting_objects{namespace="clusterfn", function="annotate-pv"}', values: '1x1500'}
  promql_expr_test:
  - eval_time: 14m
    expr: ALERTS{alertstate="firing"}
    exp_samples: []
  - eval_time: 16m
    expr: ALERTS{alertstate="firing"}
    exp_samples:
    - {value: 1, labels: 'ALERTS{alertname="ClusterfnObjectsFailing", alertstate="firing", namespace="clusterfn", function="annotate-pv", severity="warning"}'}
  - eval_time: 25h
    expr: ALERTS{alertstate="firing"}
    exp_samples:
    - {value: 1, labels: 'ALERTS{alertname="ClusterfnObjectsFailing", alertstate="firing", namespace="clusterfn", function="annotate-pv", severity="warning"}'}
    - {value: 1, labels: 'ALERTS{alertname="ClusterfnObjectsHeld", alertstate="firing", namespace="clusterfn", function="annotate-pv", severity="warning"}'}
    - {value: 1, labels: 'ALERTS{alertname="ClusterfnObjectsWaiting", alertstate="firing", namespace="clusterfn", function="annotate-pv", severity="info"}'}

- name: a pause that was forgotten
  interval: 1m
  input_series:
  - {series: 'clusterfn_paused{namespace="clusterfn", function="annotate-pv"}', values: '1x300'}
  promql_expr_test:
  - eval_time: 3h
    expr: ALERTS{alertstate="firing"}
    exp_samples: []
  - eval_time: 5h
    expr: ALERTS{alertstate="firing"}
    exp_samples:
    - {value: 1, labels: 'ALERTS{alertname="ClusterfnPaused", alertstate="firing", namespace="clusterfn", function="annotate-pv", severity="info"}'}

- name: a brake that is lifted after half an hour
  interval: 1m
  input_series:
  - {series: 'clusterfn_braked{namespace="clusterfn", function="team-namespaces"}', values: '0x9 1x29 0x20'}
  promql_expr_test:
  - eval_time: 11m
    expr: ALERTS{alertstate="firing"}
    exp_samples:
    - {value: 1, labels: 'ALERTS{alertname="ClusterfnBraked", alertstate="firing", namespace="clusterfn", function="team-namespaces", severity="warning"}'}
  - eval_time: 45m
    expr: ALERTS{alertstate="firing"}
    exp_samples: []

- name: a queue that moves and then stops, behind a stall
  interval: 1m
  input_series:
  - {series: 'clusterfn_maintenance_queued_requests{namespace="clusterfn", function="node-maintenance"}', values: '500-1x400 100x400'}
  - {series: 'clusterfn_maintenance_oldest_stall_seconds{namespace="clusterfn", function="node-maintenance"}', values: '0x400 0+60x400'}
  promql_expr_test:
  - eval_time: 400m
    expr: ALERTS{alertstate="firing"}
    exp_samples: []
  - eval_time: 470m
    expr: ALERTS{alertstate="firing"}
    exp_samples:
    - {value: 1, labels: 'ALERTS{alertname="ClusterfnMaintenanceStalled", alertstate="firing", namespace="clusterfn", function="node-maintenance", severity="warning"}'}
  - eval_time: 790m
    expr: ALERTS{alertstate="firing"}
    exp_samples:
    - {value: 1, labels: 'ALERTS{alertname="ClusterfnMaintenanceStalled", alertstate="firing", namespace="clusterfn", function="node-maintenance", severity="warning"}'}
    - {value: 1, labels: 'ALERTS{alertname="ClusterfnMaintenanceQueueStuck", alertstate="firing", namespace="clusterfn", function="node-maintenance", severity="info"}'}

- name: a rollout that a budget holds up for a while, that is then stuck, and halts
  interval: 1m
  input_series:
  - {series: 'clusterfn_rollouts_blocked{namespace="clusterfn", function="node-rollout"}', values: '1x20 0x4 1x40 0x10'}
  - {series: 'clusterfn_rollouts_halted{namespace="clusterfn", function="node-rollout"}', values: '0x66 1x10'}
  promql_expr_test:
  - eval_time: 40m
    expr: ALERTS{alertstate="firing"}
    exp_samples: []
  - eval_time: 60m
    expr: ALERTS{alertstate="firing"}
    exp_samples:
    - {value: 1, labels: 'ALERTS{alertname="ClusterfnRolloutBlocked", alertstate="firing", namespace="clusterfn", function="node-rollout", severity="warning"}'}
  - eval_time: 70m
    expr: ALERTS{alertstate="firing"}
    exp_samples:
    - {value: 1, labels: 'ALERTS{alertname="ClusterfnRolloutHalted", alertstate="firing", namespace="clusterfn", function="node-rollout", severity="warning"}'}

- name: a watch that comes back, and one that does not
  interval: 1m
  input_series:
  - {series: 'clusterfn_broken_watches{namespace="clusterfn", function="annotate-pv"}', values: '1x5 0x5 1x20'}
  promql_expr_test:
  - eval_time: 15m
    expr: ALERTS{alertstate="firing"}
    exp_samples: []
  - eval_time: 25m
    expr: ALERTS{alertstate="firing"}
    exp_samples:
    - {value: 1, labels: 'ALERTS{alertname="ClusterfnWatchBroken", alertstate="firing", namespace="clusterfn", function="annotate-pv", severity="warning"}'}

- name: a group that runs without one of its functions
  interval: 1m
  input_series:
  - {series: 'clusterfn_start_failed{namespace="clusterfn", function="annotate-pv"}', values: '1x5'}
  promql_expr_test:
  - eval_time: 1m
    expr: ALERTS{alertstate="firing"}
    exp_samples:
    - {value: 1, labels: 'ALERTS{alertname="ClusterfnMemberNotStarted", alertstate="firing", namespace="clusterfn", function="annotate-pv", severity="warning"}'}

- name: slow and quick decisions
  interval: 1m
  input_series:
  - {series: 'clusterfn_decision_seconds_bucket{namespace="clusterfn", function="annotate-pv", le="2.5"}', values: '0+8x60'}
  - {series: 'clusterfn_decision_seconds_bucket{namespace="clusterfn", function="annotate-pv", le="5"}', values: '0+10x60'}
  - {series: 'clusterfn_decision_seconds_bucket{namespace="clusterfn", function="annotate-pv", le="+Inf"}', values: '0+10x60'}
  - {series: 'clusterfn_decision_seconds_bucket{namespace="clusterfn", function="volume-claim", le="2.5"}', values: '0+10x60'}
  - {series: 'clusterfn_decision_seconds_bucket{namespace="clusterfn", function="volume-claim", le="5"}', values: '0+10x60'}
  - {series: 'clusterfn_decision_seconds_bucket{namespace="clusterfn", function="volume-claim", le="+Inf"}', values: '0+10x60'}
  promql_expr_test:
  - eval_time: 40m
    expr: ALERTS{alertstate="firing"}
    exp_samples:
    - {value: 1, labels: 'ALERTS{alertname="ClusterfnDecisionsSlow", alertstate="firing", namespace="clusterfn", function="annotate-pv", severity="warning"}'}

- name: a Deployment that is down, one that sleeps, and someone else's
  interval: 1m
  input_series:
  - {series: 'kube_deployment_status_replicas_available{namespace="clusterfn", deployment="annotate-pv"}', values: '0x20'}
  - {series: 'kube_deployment_spec_replicas{namespace="clusterfn", deployment="annotate-pv"}', values: '1x20'}
  - {series: 'kube_deployment_status_replicas_available{namespace="clusterfn", deployment="volume-claim-00001-deployment"}', values: '0x20'}
  - {series: 'kube_deployment_spec_replicas{namespace="clusterfn", deployment="volume-claim-00001-deployment"}', values: '0x20'}
  - {series: 'kube_deployment_status_replicas_available{namespace="shop", deployment="web"}', values: '0x20'}
  - {series: 'kube_deployment_spec_replicas{namespace="shop", deployment="web"}', values: '1x20'}
  promql_expr_test:
  - eval_time: 5m
    expr: ALERTS{alertstate="firing"}
    exp_samples: []
  - eval_time: 15m
    expr: ALERTS{alertstate="firing"}
    exp_samples:
    - {value: 1, labels: 'ALERTS{alertname="ClusterfnDown", alertstate="firing", namespace="clusterfn", deployment="annotate-pv", severity="critical"}'}

- name: a doctor that never passes, and one that stops passing
  interval: 1m
  input_series:
  - {series: 'kube_cronjob_created{namespace="clusterfn", cronjob="annotate-pv-doctor"}', values: '0x100'}
  - {series: 'kube_cronjob_created{namespace="clusterfn", cronjob="volume-claim-doctor"}', values: '0x100'}
  - {series: 'kube_cronjob_status_last_successful_time{namespace="clusterfn", cronjob="volume-claim-doctor"}', values: '0+60x50 3000x50'}
  promql_expr_test:
  - eval_time: 25m
    expr: ALERTS{alertstate="firing"}
    exp_samples: []
  - eval_time: 45m
    expr: ALERTS{alertstate="firing"}
    exp_samples:
    - {value: 1, labels: 'ALERTS{alertname="ClusterfnDoctorFailing", alertstate="firing", namespace="clusterfn", cronjob="annotate-pv-doctor", severity="warning"}'}
  - eval_time: 90m
    expr: ALERTS{alertstate="firing"}
    exp_samples:
    - {value: 1, labels: 'ALERTS{alertname="ClusterfnDoctorFailing", alertstate="firing", namespace="clusterfn", cronjob="annotate-pv-doctor", severity="warning"}'}
    - {value: 1, labels: 'ALERTS{alertname="ClusterfnDoctorFailing", alertstate="firing", namespace="clusterfn", cronjob="volume-claim-doctor", severity="warning"}'}
