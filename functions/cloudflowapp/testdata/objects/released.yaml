# The Deployment of running.yaml as it was written before the host kept children: with every default, and no digest.
apiVersion: apps/v1
kind: Deployment
metadata:
  labels: {app.kubernetes.io/component: streamlet, app.kubernetes.io/managed-by: cloudflow, app.kubernetes.io/name: shop-cart, app.kubernetes.io/part-of: shop, app.kubernetes.io/version: '1.0'}
  name: shop-cart
  namespace: default
  ownerReferences:
  - {apiVersion: cloudflow.lightbend.com/v1alpha1, blockOwnerDeletion: true, controller: true, kind: CloudflowApplication, name: shop, uid: 5b000000-0000-4000-8000-000000000001}
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 10
  selector:
    matchLabels: {app.kubernetes.io/name: shop-cart}
  strategy:
    rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}
    type: RollingUpdate
  template:
    metadata:
      annotations: {clusterfn.dev/config-hash: a1d5a866a95339f16d750bd555c66b48d6eab7a507610fb5171a0e99d280f7fb, prometheus.io/scrape: 'true'}
      labels: {app.kubernetes.io/component: streamlet, app.kubernetes.io/managed-by: cloudflow, app.kubernetes.io/name: shop-cart, app.kubernetes.io/part-of: shop, app.kubernetes.io/version: '1.0', com.lightbend.cloudflow/app-id: shop,
        com.lightbend.cloudflow/streamlet-name: cart}
    spec:
      containers:
      - env:
        - {name: JAVA_OPTS, value: '-XX:MaxRAMPercentage=50.0 -Djdk.nio.maxCachedBufferSize=1048576'}
        image: shop:1
        imagePullPolicy: Always
        livenessProbe:
          exec:
            command: [/bin/sh, -c, cat /tmp/cart-live.txt > /dev/null]
          failureThreshold: 3
          initialDelaySeconds: 10
          periodSeconds: 10
          successThreshold: 1
          timeoutSeconds: 1
        name: shop-cart
        ports:
        - {containerPort: 3000, name: c-port-3000, protocol: TCP}
        - {containerPort: 2050, name: prom-metrics, protocol: TCP}
        readinessProbe:
          exec:
            command: [/bin/sh, -c, cat /tmp/cart-ready.txt > /dev/null]
          failureThreshold: 3
          initialDelaySeconds: 10
          periodSeconds: 10
          successThreshold: 1
          timeoutSeconds: 1
        resources:
          requests: {cpu: 100m, memory: 128M}
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - {mountPath: /etc/cloudflow-runner-secret, name: cart, readOnly: true}
        - {mountPath: /mnt/downward-api-volume/, name: downward-api-volume}
      dnsPolicy: ClusterFirst
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext: {}
      serviceAccount: cloudflow-app-serviceaccount
      serviceAccountName: cloudflow-app-serviceaccount
      terminationGracePeriodSeconds: 30
      volumes:
      - name: cart
        secret: {defaultMode: 420, secretName: cart}
      - downwardAPI:
          defaultMode: 420
          items:
          - fieldRef: {apiVersion: v1, fieldPath: metadata.uid}
            path: metadata.uid
          - fieldRef: {apiVersion: v1, fieldPath: metadata.name}
            path: metadata.name
          - fieldRef: {apiVersion: v1, fieldPath: metadata.namespace}
            path: metadata.namespace
        name: downward-api-volume
