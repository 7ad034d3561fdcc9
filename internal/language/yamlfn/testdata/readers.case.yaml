function: readers.fn.yaml
reason: A change to an object that is read brings a look at its readers alone, also through a second read, and no sweep.
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: sea, namespace: styles}, data: {colour: blue}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: sky, namespace: styles}, data: {base: sea}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: sun, namespace: styles}, data: {colour: yellow}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: one, namespace: a, labels: {style: sea}}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: two, namespace: b, labels: {style: sky}}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: three, namespace: b, labels: {style: sun}}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: four, namespace: b, labels: {style: moss}}}
---
deliver: ping
expect: |
  patch ServiceAccount/a/one: set metadata.annotations.colour
    metadata:
      annotations:
        colour: blue
  ServiceAccount/b/four waits for ConfigMap/styles/moss to exist
  patch ServiceAccount/b/three: set metadata.annotations.colour
    metadata:
      annotations:
        colour: yellow
  patch ServiceAccount/b/two: set metadata.annotations.colour
    metadata:
      annotations:
        colour: blue
  swept 4, 3 changed, 1 waiting
---
edit: {apiVersion: v1, kind: ConfigMap, metadata: {name: sea, namespace: styles}, data: {colour: teal}}
expect: |
  patch ServiceAccount/b/two: set metadata.annotations.colour
    metadata:
      annotations:
        colour: teal
  patch ServiceAccount/a/one: set metadata.annotations.colour
    metadata:
      annotations:
        colour: teal
---
put: {apiVersion: v1, kind: ConfigMap, metadata: {name: unused, namespace: styles}, data: {colour: grey}}
---
put: {apiVersion: v1, kind: ConfigMap, metadata: {name: moss, namespace: styles}, data: {colour: green}}
expect: |
  patch ServiceAccount/b/four: set metadata.annotations.colour
    metadata:
      annotations:
        colour: green
---
put: {apiVersion: v1, kind: ConfigMap, metadata: {name: three, namespace: b}, data: {colour: own}}
expect: |
  patch ServiceAccount/b/three: set metadata.annotations.colour
    metadata:
      annotations:
        colour: own
---
delete: ConfigMap/b/three
expect: |
  patch ServiceAccount/b/three: set metadata.annotations.colour
    metadata:
      annotations:
        colour: yellow
