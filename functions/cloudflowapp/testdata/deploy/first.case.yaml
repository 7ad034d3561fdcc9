function: cloudflow-app
reason: A new application gets its rights, Service, Deployment and status, each in full.
include: [../objects/shop.yaml]
---
deliver: add CloudflowApplication/default/shop
expect: |
  create Role/default/cloudflow-app-akka-role: let akka streamlets find their peers
    apiVersion: rbac.authorization.k8s.io/v1
    kind: Role
    metadata:
      annotations:
        clusterfn.dev/applied-digest: ""
      labels:
        app.kubernetes.io/managed-by: cloudflow
        app.kubernetes.io/name: cloudflow-app-akka-role
        app.kubernetes.io/part-of: shop
        app.kubernetes.io/version: "1.0"
        clusterfn.dev/function: cloudflow-app
        clusterfn.dev/owner: shared
      name: cloudflow-app-akka-role
      namespace: default
      ownerReferences:
      - apiVersion: cloudflow.lightbend.com/v1alpha1
        blockOwnerDeletion: true
        controller: true
        kind: CloudflowApplication
        name: shop
        uid: 5b000000-0000-4000-8000-000000000001
    rules:
    - apiGroups:
      - ""
      resources:
      - pods
      verbs:
      - get
      - list
      - watch
    - apiGroups:
      - ""
      resources:
      - events
      verbs:
      - get
      - create
      - update
  create Service/default/shop-cart-service: serve streamlet cart on port 3000
    apiVersion: v1
    kind: Service
    metadata:
      annotations:
        clusterfn.dev/applied-digest: ""
      labels:
        app.kubernetes.io/managed-by: cloudflow
        app.kubernetes.io/name: shop-cart-service
        app.kubernetes.io/part-of: shop
        app.kubernetes.io/version: "1.0"
        clusterfn.dev/function: cloudflow-app
        clusterfn.dev/owner: 3620c2d5d4995e9c6f8b
      name: shop-cart-service
      namespace: default
      ownerReferences:
      - apiVersion: cloudflow.lightbend.com/v1alpha1
        blockOwnerDeletion: true
        controller: true
        kind: CloudflowApplication
        name: shop
        uid: 5b000000-0000-4000-8000-000000000001
    spec:
      ports:
      - name: c-port-3000
        port: 3000
        protocol: TCP
        targetPort: c-port-3000
      selector:
        app.kubernetes.io/name: shop-cart
      type: ClusterIP
  create Deployment/default/shop-cart: deploy streamlet cart
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        clusterfn.dev/applied-digest: ""
      labels:
        app.kubernetes.io/component: streamlet
        app.kubernetes.io/managed-by: cloudflow
        app.kubernetes.io/name: shop-cart
        app.kubernetes.io/part-of: shop
        app.kubernetes.io/version: "1.0"
        clusterfn.dev/function: cloudflow-app
        clusterfn.dev/owner: 3620c2d5d4995e9c6f8b
      name: shop-cart
      namespace: default
      ownerReferences:
      - apiVersion: cloudflow.lightbend.com/v1alpha1
        blockOwnerDeletion: true
        controller: true
        kind: CloudflowApplication
        name: shop
        uid: 5b000000-0000-4000-8000-000000000001
    spec:
      replicas: 1
      selector:
        matchLabels:
          app.kubernetes.io/name: shop-cart
      strategy:
        rollingUpdate:
          maxSurge: 25%
          maxUnavailable: 25%
        type: RollingUpdate
      template:
        metadata:
          annotations:
            clusterfn.dev/config-hash: a1d5a866a95339f16d750bd555c66b48d6eab7a507610fb5171a0e99d280f7fb
            prometheus.io/scrape: "true"
          labels:
            app.kubernetes.io/component: streamlet
            app.kubernetes.io/managed-by: cloudflow
            app.kubernetes.io/name: shop-cart
            app.kubernetes.io/part-of: shop
            app.kubernetes.io/version: "1.0"
            com.lightbend.cloudflow/app-id: shop
            com.lightbend.cloudflow/streamlet-name: cart
        spec:
          containers:
          - env:
            - name: JAVA_OPTS
              value: -XX:MaxRAMPercentage=50.0 -Djdk.nio.maxCachedBufferSize=1048576
            image: shop:1
            imagePullPolicy: Always
            livenessProbe:
              exec:
                command:
                - /bin/sh
                - -c
                - cat /tmp/cart-live.txt > /dev/null
              initialDelaySeconds: 10
            name: shop-cart
            ports:
            - containerPort: 3000
              name: c-port-3000
              protocol: TCP
            - containerPort: 2050
              name: prom-metrics
              protocol: TCP
            readinessProbe:
              exec:
                command:
                - /bin/sh
                - -c
                - cat /tmp/cart-ready.txt > /dev/null
              initialDelaySeconds: 10
            resources:
              requests:
                cpu: 100m
                memory: 128M
            volumeMounts:
            - mountPath: /etc/cloudflow-runner-secret
              name: cart
              readOnly: true
            - mountPath: /mnt/downward-api-volume/
              name: downward-api-volume
          serviceAccountName: cloudflow-app-serviceaccount
          volumes:
          - name: cart
            secret:
              secretName: cart
          - downwardAPI:
              items:
              - fieldRef:
                  fieldPath: metadata.uid
                path: metadata.uid
              - fieldRef:
                  fieldPath: metadata.name
                path: metadata.name
              - fieldRef:
                  fieldPath: metadata.namespace
                path: metadata.namespace
            name: downward-api-volume
  create RoleBinding/default/cloudflow-app-akka-rolebinding: let akka streamlets find their peers
    apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata:
      annotations:
        clusterfn.dev/applied-digest: ""
      labels:
        app.kubernetes.io/managed-by: cloudflow
        app.kubernetes.io/name: cloudflow-app-rolebinding
        app.kubernetes.io/part-of: shop
        app.kubernetes.io/version: "1.0"
        clusterfn.dev/function: cloudflow-app
        clusterfn.dev/owner: shared
      name: cloudflow-app-akka-rolebinding
      namespace: default
      ownerReferences:
      - apiVersion: cloudflow.lightbend.com/v1alpha1
        blockOwnerDeletion: true
        controller: true
        kind: CloudflowApplication
        name: shop
        uid: 5b000000-0000-4000-8000-000000000001
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: Role
      name: cloudflow-app-akka-role
    subjects:
    - kind: ServiceAccount
      name: cloudflow-app-serviceaccount
      namespace: default
  patch-status CloudflowApplication/default/shop: report the application as Pending
    status:
      app_id: shop
      app_message: ""
      app_status: Pending
      app_version: "1.0"
      endpoint_statuses: []
      streamlet_statuses:
      - expected_pod_count: 1
        pod_statuses: []
        streamlet_name: cart
