function: cloudflow-app
reason: The pod config, the descriptor's mounts and the settings all reach the pod, but cannot replace the labels that select it.
settings: {CLUSTERFN_AKKA_REQUESTS_MEMORY: 256Mi, CLUSTERFN_AKKA_LIMITS_CPU: 2}
brief: true
---
apiVersion: cloudflow.lightbend.com/v1alpha1
kind: CloudflowApplication
metadata: {name: shop, labels: {app.kubernetes.io/managed-by: cloudflow}}
spec:
  app_id: shop
  service_account: runner
  agent_paths: {prometheus: /agent.jar}
  streamlets:
  - name: cart
    descriptor:
      class_name: Main
      runtime: akka
      volume_mounts:
      - {name: prices, path: /mnt/prices, access_mode: ReadOnlyMany, pvc_name: price-lists}
      - {name: receipts, path: /mnt/receipts, access_mode: ReadWriteMany, pvc_name: receipts}
  deployments:
  - {name: shop.cart, streamlet_name: cart, secret_name: cart, runtime: akka, image: shop:1, class_name: Main}
---
apiVersion: v1
kind: Secret
metadata: {name: cart, labels: {app.kubernetes.io/managed-by: cloudflow, app.kubernetes.io/part-of: shop, com.lightbend.cloudflow/app-id: shop}}
stringData:
  pods-config.conf: |
    {"kubernetes": {"pods": {"driver": {"labels": {"only": "spark"}}, "pod": {
      "labels": {"tier": 1, "app.kubernetes.io/name": "other"},
      "annotations": {"example": {"com/team": "sales"}, "prometheus.io/scrape": false},
      "volumes": {
        "keys": {"secret": {"name": "shop-keys"}},
        "cache": {"pvc": {"name": "cache"}},
        "rules": {"config-map": {"name": "rules", "optional": "true", "items": {"tax.conf": {"path": "eu/tax.conf"}}}}},
      "containers": {"container": {
        "env": [{"name": "WORKERS", "value": 4}, {"name": "JAVA_OPTS", "value": "-Xmx1g"}],
        "resources": {"requests": {"cpu": 0.5}, "limits": {"memory": "1.5Gi"}},
        "ports": [{"container-port": "9000", "name": "admin", "host-ip": ""}, {"container-port": 53, "protocol": "UDP", "host-port": 5353}],
        "volume-mounts": {
          "keys": {"mount-path": "/keys", "subPath": ""},
          "cache": {"mount-path": "/cache", "read-only": false, "subPath": "cart"}}}}}}}}
---
deliver: add CloudflowApplication/default/shop
check:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: shop-cart}
  spec:
    template:
      metadata:
        labels: {tier: "1", app.kubernetes.io/name: shop-cart, only: null}
        annotations: {example.com/team: sales, prometheus.io/scrape: "false"}
      spec:
        securityContext: {fsGroup: 185}
        containers:
        - env: [{name: JAVA_OPTS, value: -Xmx1g}, {name: PROMETHEUS_JMX_AGENT_PORT, value: "2050"}, {name: WORKERS, value: "4"}]
          resources: {requests: {cpu: 500m, memory: 256Mi}, limits: {cpu: "2", memory: 1536Mi}}
          ports: [{name: admin, containerPort: 9000, protocol: TCP}, {containerPort: 53, protocol: UDP, hostPort: 5353}, {name: prom-metrics}]
          volumeMounts:
          - {name: cart}
          - {name: downward-api-volume}
          - {name: prices, mountPath: /mnt/prices, readOnly: true}
          - {name: receipts, mountPath: /mnt/receipts, readOnly: null}
          - {name: cache, mountPath: /cache, subPath: cart, readOnly: null}
          - {name: keys, mountPath: /keys, readOnly: true}
        volumes:
        - {name: cart}
        - {name: downward-api-volume}
        - {name: prices, persistentVolumeClaim: {claimName: price-lists}}
        - {name: receipts, persistentVolumeClaim: {claimName: receipts}}
        - {name: cache, persistentVolumeClaim: {claimName: cache, readOnly: true}}
        - {name: keys, secret: {secretName: shop-keys}}
        - {name: rules, configMap: {name: rules, optional: true, items: [{key: tax.conf, path: eu/tax.conf}]}}
expect: |
  create Deployment/default/shop-cart: deploy streamlet cart
  patch-status CloudflowApplication/default/shop: report the application as Pending
