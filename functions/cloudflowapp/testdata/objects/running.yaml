# The application of shop.yaml, deployed, with its one pod ready.
apiVersion: cloudflow.lightbend.com/v1alpha1
kind: CloudflowApplication
metadata: {name: shop, uid: 5b000000-0000-4000-8000-000000000001, labels: {app.kubernetes.io/managed-by: cloudflow}}
spec:
  app_id: shop
  app_version: "1.0"
  streamlets: []
  deployments:
  - {name: shop.cart, streamlet_name: cart, secret_name: cart, runtime: akka, image: shop:1, class_name: Main, endpoint: {streamlet: cart, container_port: 3000}}
status:
  app_id: shop
  app_version: "1.0"
  app_status: Running
  app_message: ""
  endpoint_statuses: []
  streamlet_statuses:
  - streamlet_name: cart
    expected_pod_count: 1
    pod_statuses: [{name: cart-a, status: Running, ready: "True", nr_of_containers: 1, nr_of_containers_ready: 1, restarts: 0}]
---
apiVersion: v1
kind: Secret
metadata: {name: cart, labels: {app.kubernetes.io/managed-by: cloudflow, app.kubernetes.io/part-of: shop, com.lightbend.cloudflow/app-id: shop}}
stringData: {secret.conf: "{}"}
---
apiVersion: v1
kind: Pod
metadata: {name: cart-a, labels: {app.kubernetes.io/managed-by: cloudflow, com.lightbend.cloudflow/app-id: shop, com.lightbend.cloudflow/streamlet-name: cart}}
spec: {containers: [{name: main, image: shop:1}]}
status: {phase: Running, containerStatuses: [{name: main, ready: true, restartCount: 0, state: {running: {}}}]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations: {clusterfn.dev/applied-digest: 95d9096135452667fa3932e4}
  labels: {app.kubernetes.io/managed-by: cloudflow, app.kubernetes.io/name: cloudflow-app-akka-role, app.kubernetes.io/part-of: shop, app.kubernetes.io/version: '1.0', clusterfn.dev/function: cloudflow-app, clusterfn.dev/owner: shared}
  managedFields: [{"apiVersion":"rbac.authorization.k8s.io/v1","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{".":{},"f:clusterfn.dev/applied-digest":{}},"f:labels":{".":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{},"f:app.kubernetes.io/part-of":{},"f:app.kubernetes.io/version":{},"f:clusterfn.dev/function":{},"f:clusterfn.dev/owner":{}},"f:ownerReferences":{".":{},"k:{\"uid\":\"5b000000-0000-4000-8000-000000000001\"}":{}}},"f:rules":{}},"manager":"cloudflow-app","operation":"Update"}]
  name: cloudflow-app-akka-role
  namespace: default
  ownerReferences:
  - {apiVersion: cloudflow.lightbend.com/v1alpha1, blockOwnerDeletion: true, controller: true, kind: CloudflowApplication, name: shop, uid: 5b000000-0000-4000-8000-000000000001}
rules:
- apiGroups: ['']
  resources: [pods]
  verbs: [get, list, watch]
- apiGroups: ['']
  resources: [events]
  verbs: [get, create, update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations: {clusterfn.dev/applied-digest: 7d894fd2078ce86255b5891c}
  labels: {app.kubernetes.io/managed-by: cloudflow, app.kubernetes.io/name: cloudflow-app-rolebinding, app.kubernetes.io/part-of: shop, app.kubernetes.io/version: '1.0', clusterfn.dev/function: cloudflow-app, clusterfn.dev/owner: shared}
  managedFields: [{"apiVersion":"rbac.authorization.k8s.io/v1","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{".":{},"f:clusterfn.dev/applied-digest":{}},"f:labels":{".":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{},"f:app.kubernetes.io/part-of":{},"f:app.kubernetes.io/version":{},"f:clusterfn.dev/function":{},"f:clusterfn.dev/owner":{}},"f:ownerReferences":{".":{},"k:{\"uid\":\"5b000000-0000-4000-8000-000000000001\"}":{}}},"f:roleRef":{},"f:subjects":{}},"manager":"cloudflow-app","operation":"Update"}]
  name: cloudflow-app-akka-rolebinding
  namespace: default
  ownerReferences:
  - {apiVersion: cloudflow.lightbend.com/v1alpha1, blockOwnerDeletion: true, controller: true, kind: CloudflowApplication, name: shop, uid: 5b000000-0000-4000-8000-000000000001}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: cloudflow-app-akka-role}
subjects:
- {kind: ServiceAccount, name: cloudflow-app-serviceaccount, namespace: default}
---
apiVersion: v1
kind: Service
metadata:
  annotations: {clusterfn.dev/applied-digest: 65871a484a2e8d7f6aa392f2}
  labels: {app.kubernetes.io/managed-by: cloudflow, app.kubernetes.io/name: shop-cart-service, app.kubernetes.io/part-of: shop, app.kubernetes.io/version: '1.0', clusterfn.dev/function: cloudflow-app, clusterfn.dev/owner: 3620c2d5d4995e9c6f8b}
  managedFields: [{"apiVersion":"v1","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{".":{},"f:clusterfn.dev/applied-digest":{}},"f:labels":{".":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{},"f:app.kubernetes.io/part-of":{},"f:app.kubernetes.io/version":{},"f:clusterfn.dev/function":{},"f:clusterfn.dev/owner":{}},"f:ownerReferences":{".":{},"k:{\"uid\":\"5b000000-0000-4000-8000-000000000001\"}":{}}},"f:spec":{".":{},"f:ports":{".":{},"k:{\"port\":3000,\"protocol\":\"TCP\"}":{".":{},"f:name":{},"f:port":{},"f:protocol":{},"f:targetPort":{}}},"f:selector":{},"f:type":{}}},"manager":"cloudflow-app","operation":"Update"}]
  name: shop-cart-service
  namespace: default
  ownerReferences:
  - {apiVersion: cloudflow.lightbend.com/v1alpha1, blockOwnerDeletion: true, controller: true, kind: CloudflowApplication, name: shop, uid: 5b000000-0000-4000-8000-000000000001}
spec:
  ports:
  - {name: c-port-3000, port: 3000, protocol: TCP, targetPort: c-port-3000}
  selector: {app.kubernetes.io/name: shop-cart}
  type: ClusterIP
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations: {clusterfn.dev/applied-digest: 6c31cc26d3200a01674fba40}
  labels: {app.kubernetes.io/component: streamlet, app.kubernetes.io/managed-by: cloudflow, app.kubernetes.io/name: shop-cart, app.kubernetes.io/part-of: shop, app.kubernetes.io/version: '1.0', clusterfn.dev/function: cloudflow-app, clusterfn.dev/owner: 3620c2d5d4995e9c6f8b}
  managedFields: [{"apiVersion":"apps/v1","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{".":{},"f:clusterfn.dev/applied-digest":{}},"f:labels":{".":{},"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{},"f:app.kubernetes.io/part-of":{},"f:app.kubernetes.io/version":{},"f:clusterfn.dev/function":{},"f:clusterfn.dev/owner":{}},"f:ownerReferences":{".":{},"k:{\"uid\":\"5b000000-0000-4000-8000-000000000001\"}":{}}},"f:spec":{".":{},"f:replicas":{},"f:selector":{},"f:strategy":{".":{},"f:rollingUpdate":{".":{},"f:maxSurge":{},"f:maxUnavailable":{}},"f:type":{}},"f:template":{".":{},"f:metadata":{".":{},"f:annotations":{".":{},"f:clusterfn.dev/config-hash":{},"f:prometheus.io/scrape":{}},"f:labels":{".":{},"f:app.kubernetes.io/component":{},"f:app.kubernetes.io/managed-by":{},"f:app.kubernetes.io/name":{},"f:app.kubernetes.io/part-of":{},"f:app.kubernetes.io/version":{},"f:com.lightbend.cloudflow/app-id":{},"f:com.lightbend.cloudflow/streamlet-name":{}}},"f:spec":{".":{},"f:containers":{".":{},"k:{\"name\":\"shop-cart\"}":{".":{},"f:env":{".":{},"k:{\"name\":\"JAVA_OPTS\"}":{".":{},"f:name":{},"f:value":{}}},"f:image":{},"f:imagePullPolicy":{},"f:livenessProbe":{".":{},"f:exec":{".":{},"f:command":{}},"f:initialDelaySeconds":{}},"f:name":{},"f:ports":{".":{},"k:{\"containerPort\":2050,\"protocol\":\"TCP\"}":{".":{},"f:containerPort":{},"f:name":{},"f:protocol":{}},"k:{\"containerPort\":3000,\"protocol\":\"TCP\"}":{".":{},"f:containerPort":{},"f:name":{},"f:protocol":{}}},"f:readinessProbe":{".":{},"f:exec":{".":{},"f:command":{}},"f:initialDelaySeconds":{}},"f:resources":{".":{},"f:requests":{".":{},"f:cpu":{},"f:memory":{}}},"f:volumeMounts":{".":{},"k:{\"mountPath\":\"/etc/cloudflow-runner-secret\"}":{".":{},"f:mountPath":{},"f:name":{},"f:readOnly":{}},"k:{\"mountPath\":\"/mnt/downward-api-volume/\"}":{".":{},"f:mountPath":{},"f:name":{}}}}},"f:serviceAccountName":{},"f:volumes":{".":{},"k:{\"name\":\"cart\"}":{".":{},"f:name":{},"f:secret":{".":{},"f:secretName":{}}},"k:{\"name\":\"downward-api-volume\"}":{".":{},"f:downwardAPI":{".":{},"f:items":{}},"f:name":{}}}}}}},"manager":"cloudflow-app","operation":"Update"}]
  name: shop-cart
  namespace: default
  ownerReferences:
  - {apiVersion: cloudflow.lightbend.com/v1alpha1, blockOwnerDeletion: true, controller: true, kind: CloudflowApplication, name: shop, uid: 5b000000-0000-4000-8000-000000000001}
spec:
  replicas: 1
  selector:
    matchLabels: {app.kubernetes.io/name: shop-cart}
  strategy:
    rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}
    type: RollingUpdate
  template:
    metadata:
      annotations: {clusterfn.dev/config-hash: a1d5a866a95339f16d750bd555c66b48d6eab7a507610fb5171a0e99d280f7fb, prometheus.io/scrape: 'true'}
      labels: {app.kubernetes.io/component: streamlet, app.kubernetes.io/managed-by: cloudflow, app.kubernetes.io/name: shop-cart, app.kubernetes.io/part-of: shop, app.kubernetes.io/version: '1.0', com.lightbend.cloudflow/app-id: shop, com.lightbend.cloudflow/streamlet-name: cart}
    spec:
      containers:
      - env:
        - {name: JAVA_OPTS, value: '-XX:MaxRAMPercentage=50.0 -Djdk.nio.maxCachedBufferSize=1048576'}
        image: shop:1
        imagePullPolicy: Always
        livenessProbe:
          exec:
            command: [/bin/sh, -c, cat /tmp/cart-live.txt > /dev/null]
          initialDelaySeconds: 10
        name: shop-cart
        ports:
        - {containerPort: 3000, name: c-port-3000, protocol: TCP}
        - {containerPort: 2050, name: prom-metrics, protocol: TCP}
        readinessProbe:
          exec:
            command: [/bin/sh, -c, cat /tmp/cart-ready.txt > /dev/null]
          initialDelaySeconds: 10
        resources:
          requests: {cpu: 100m, memory: 128M}
        volumeMounts:
        - {mountPath: /etc/cloudflow-runner-secret, name: cart, readOnly: true}
        - {mountPath: /mnt/downward-api-volume/, name: downward-api-volume}
      serviceAccountName: cloudflow-app-serviceaccount
      volumes:
      - name: cart
        secret: {secretName: cart}
      - downwardAPI:
          items:
          - fieldRef: {fieldPath: metadata.uid}
            path: metadata.uid
          - fieldRef: {fieldPath: metadata.name}
            path: metadata.name
          - fieldRef: {fieldPath: metadata.namespace}
            path: metadata.namespace
        name: downward-api-volume
