function: cloudflow-app
reason: A pod config gives the endpoint a host port by naming its number again. An apply allows one entry for it.
include: [../objects/running.yaml]
brief: true
---
edit:
  apiVersion: v1
  kind: Secret
  metadata: {name: cart}
  stringData:
    pods-config.conf: '{"kubernetes": {"pods": {"pod": {"containers": {"container": {"ports": [{"container-port": 3000, "host-port": 8080}, {"container-port": 2050}]}}}}}}'
check:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: shop-cart}
  spec: {template: {spec: {containers: [{ports: [{name: c-port-3000, hostPort: 8080}, {name: prom-metrics}]}]}}}
expect: |
  apply Deployment/default/shop-cart: restart streamlet cart with its Secret as it is now
---
edit:
  apiVersion: v1
  kind: Secret
  metadata: {name: cart}
  stringData:
    pods-config.conf: '{"kubernetes": {"pods": {"pod": {"containers": {"container": {"ports": [{"container-port": 3000, "name": "web"}]}}}}}}'
check: {apiVersion: cloudflow.lightbend.com/v1alpha1, kind: CloudflowApplication, metadata: {name: shop}, status: {app_status: Error}}
expect: |
  patch-status CloudflowApplication/default/shop: report the application as Error
  warning CloudflowApplication/default/shop StreamletRefused: Streamlet cart: two of its ports have one container-port and protocol; change one
