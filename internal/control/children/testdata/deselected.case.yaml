function: keeper
reason: The sweep prunes the children of a parent that it no longer lists.
include: [crds.yaml]
brief: true
---
put: {apiVersion: example.com/v1, kind: Parent, metadata: {name: p, labels: {kept: "yes"}}, spec: {children: [{object: {apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {}}}]}}
expect: |
  create Widget/default/w: keep it
---
edit: {apiVersion: example.com/v1, kind: Parent, metadata: {name: p, labels: null}}
lost: true
---
deliver: ping
absent: Widget/default/w
expect: |
  delete Widget/default/w: remove Widget w, which is no longer wanted
  swept 0, 1 changed
