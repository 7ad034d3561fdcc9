function: cloudflow-app
reason: A change to a Secret's data rolls its streamlet once. A change to its labels rolls nothing.
include: [../objects/running.yaml]
---
edit:
  apiVersion: v1
  kind: Secret
  metadata: {name: cart, labels: {com.lightbend.cloudflow/created-at: "1767225600"}}
---
edit:
  apiVersion: v1
  kind: Secret
  metadata: {name: cart}
  stringData: {application.conf: "{}"}
expect: |
  apply Deployment/default/shop-cart: restart streamlet cart with its Secret as it is now
    spec:
      template:
        metadata:
          annotations:
            clusterfn.dev/config-hash: b3745f9d0011dad4fb56ba1dbd4f4d57aae13b401c1f5e3af56d4c8aa3fa1082
