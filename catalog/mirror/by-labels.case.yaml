# https://github.com/emberstack/kubernetes-reflector/issues/150
# https://github.com/mittwald/kubernetes-replicator/issues/93
# https://github.com/mittwald/kubernetes-replicator/issues/7
function: mirror.fn.yaml
brief: true
reason: A ConfigMap reaches a newly labelled namespace and a new one, and is never copied onto itself. Its copies go when it does.
---
{apiVersion: v1, kind: Namespace, metadata: {name: clusterfn, labels: {trust: ca}}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: shop}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: ca, namespace: clusterfn, labels: {clusterfn.dev/mirror: "true"},
  annotations: {clusterfn.dev/mirror-to-labels: trust=ca}}, data: {ca.crt: one}, binaryData: {ca.der: AAE=}}
---
deliver: ping
absent: ConfigMap/shop/ca
expect: |
  swept 1
---
edit: {apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {trust: ca}}}
check: {apiVersion: v1, kind: ConfigMap, metadata: {name: ca, namespace: shop, labels: {clusterfn.dev/mirror: null}}, data: {ca.crt: one}, binaryData: {ca.der: AAE=}}
expect: |
  create ConfigMap/shop/ca: write ConfigMap/shop/ca
  swept 1, 1 changed
  swept 1
---
put: {apiVersion: v1, kind: Namespace, metadata: {name: review, labels: {trust: ca}}}
check: {apiVersion: v1, kind: ConfigMap, metadata: {name: ca, namespace: review}, data: {ca.crt: one}}
expect: |
  create ConfigMap/review/ca: write ConfigMap/review/ca
  swept 1, 1 changed
  swept 1
---
delete: ConfigMap/clusterfn/ca
absent: ConfigMap/shop/ca
expect: |
  delete ConfigMap/review/ca: remove ConfigMap ca, which is no longer wanted
  delete ConfigMap/shop/ca: remove ConfigMap ca, which is no longer wanted
  swept 0
  swept 0
  swept 0
