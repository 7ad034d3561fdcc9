# https://github.com/planetlabs/draino/issues/54
function: drain-unhealthy.fn.yaml
brief: true
reason: Ready with no status would mean every healthy node, so it drains none.
settings: {CLUSTERFN_PARAM_CONDITIONS: Ready}
include: [objects.yaml, ../../deploy/crds/node-maintenance/nodemaintenances.maintenance.nvidia.com.yaml]
---
deliver: ping
absent: NodeMaintenance/default/unhealthy-one
expect: |
  warning Node/one BadConditions: That setting would drain every healthy node. Write Ready=False or Ready=Unknown in CLUSTERFN_PARAM_CONDITIONS
  swept 1, 1 held
