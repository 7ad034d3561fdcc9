function: keeper
reason: Each kind of edit to what is stated is undone. What others add stays, except in an exclusive place.
include: [crds.yaml]
brief: true
---
put: {apiVersion: example.com/v1, kind: Parent, metadata: {name: p, labels: {kept: "yes"}}, spec: {children: [{object: {apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {colour: red, args: [a, b], locked: {x: "1"}, ports: [{name: http, number: 80}]}}}]}}
expect: |
  create Widget/default/w: keep it
---
edit: {apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {colour: blue}}
check: {apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {colour: red, size: 1}}
expect: |
  apply Widget/default/w: keep it
---
edit: {apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {colour: null}}
check: {apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {colour: red}}
expect: |
  apply Widget/default/w: keep it
---
edit: {apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {args: [a, b, c]}}
check: {apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {args: [a, b]}}
expect: |
  apply Widget/default/w: keep it
---
edit: {apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {ports: [{name: http, number: 81}]}}
check: {apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {ports: [{name: http, number: 80}]}}
expect: |
  apply Widget/default/w: keep it
---
# More than five repairs in a row would be slowed down as a fight with another writer.
advance: 10m
---
# The only stated entry gives way to another.
edit: {apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {ports: [{name: other}]}}
check: {apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {ports: [{name: other}, {name: http, number: 80}]}}
expect: |
  apply Widget/default/w: keep it
---
edit: {apiVersion: example.com/v1, kind: Widget, metadata: {name: w, labels: {team: sales}}, spec: {size: 5}}
check: {apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {size: 5}}
---
edit: {apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {locked: {added: "2"}}}
check: {apiVersion: example.com/v1, kind: Widget, metadata: {name: w, labels: {team: sales}}, spec: {size: 5, locked: {x: "1", added: null}}}
expect: |
  apply Widget/default/w: keep it
---
# A field that is no longer stated goes.
edit: {apiVersion: example.com/v1, kind: Parent, metadata: {name: p}, spec: {children: [{object: {apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {locked: {x: "1"}}}}]}}
check: {apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {size: 5, colour: null, args: null, ports: [{name: other}]}}
expect: |
  apply Widget/default/w: keep it
---
delete: Widget/default/w
check: {apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {size: 1}}
expect: |
  create Widget/default/w: keep it
