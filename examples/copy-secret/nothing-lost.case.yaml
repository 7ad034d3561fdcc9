function: copy-secret
reason: A team's own Secret of that name is never touched, and a missing original prunes no copy.
include: [cluster.yaml]
brief: true
---
apiVersion: v1
kind: Namespace
metadata: {name: mail, labels: {example.com/pull-secret: "true"}}
---
apiVersion: v1
kind: Secret
metadata: {namespace: mail, name: regcred}
stringData: {token: theirs}
---
deliver: ping
expect: |
  warning Namespace/mail ChildNotOurs: Secret mail/regcred exists and was not made for this Namespace, so it is left as it is. Delete it, and the wanted one is made
  create Secret/shop/regcred: copy Secret/infra/regcred
  swept 2, 1 changed, 1 held
---
edit: {apiVersion: v1, kind: Namespace, metadata: {name: mail, labels: {example.com/pull-secret: null}}}
check: {apiVersion: v1, kind: Secret, metadata: {namespace: mail, name: regcred}, data: {token: dGhlaXJz}}
---
delete: Secret/infra/regcred
check: {apiVersion: v1, kind: Secret, metadata: {namespace: shop, name: regcred}, data: {token: Zmlyc3Q=}}
expect: |
  warning Namespace/shop OriginalMissing: There is no Secret/infra/regcred, so the copy stays as it is. Create it
  swept 1, 1 held
