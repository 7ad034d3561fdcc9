function: default-budget.fn.yaml
brief: true
reason: A setting that would block every drain makes no budget.
settings: {CLUSTERFN_PARAM_MAX_UNAVAILABLE: 0%}
include: [objects.yaml]
---
deliver: ping
absent: PodDisruptionBudget/shop/web-deployment
expect: |
  warning Deployment/shop/web BadBudget: A budget of "0%" would block every drain. Set CLUSTERFN_PARAM_MAX_UNAVAILABLE to 1
  swept 1, 1 held
