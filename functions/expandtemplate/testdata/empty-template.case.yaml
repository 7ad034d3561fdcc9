function: expand-template
reason: As in Cluster API, an empty or absent spec.template gives a child with all defaults. One that is no mapping gives none.
settings: {CLUSTERFN_RULES: rules.yaml}
files:
  rules.yaml: |
    name: defaults
    owner: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: ByoMachine}
    reference: spec.installerRef
    template: {apiVersion: example.com/v1, kind: SettingTemplate}
    child: {apiVersion: example.com/v1, kind: Setting}
include: [byoh-crds.yaml, setting-crds.yaml]
brief: true
---
{apiVersion: example.com/v1, kind: SettingTemplate, metadata: {name: empty}, spec: {template: {}}}
---
{apiVersion: example.com/v1, kind: SettingTemplate, metadata: {name: absent}}
---
{apiVersion: example.com/v1, kind: SettingTemplate, metadata: {name: text}, spec: {template: defaults}}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: ByoMachine
metadata: {name: m1}
spec:
  installerRef: {apiVersion: example.com/v1, kind: SettingTemplate, name: empty}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: ByoMachine
metadata: {name: m2}
spec:
  installerRef: {apiVersion: example.com/v1, kind: SettingTemplate, name: absent}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: ByoMachine
metadata: {name: m3}
spec:
  installerRef: {apiVersion: example.com/v1, kind: SettingTemplate, name: text}
---
deliver: ping
check:
- {apiVersion: example.com/v1, kind: Setting, metadata: {name: m1, annotations: {cluster.x-k8s.io/cloned-from-name: empty}}, spec: null}
- {apiVersion: example.com/v1, kind: Setting, metadata: {name: m2, annotations: {cluster.x-k8s.io/cloned-from-name: absent}}, spec: null}
absent: Setting/default/m3
expect: |
  create Setting/default/m1: make a Setting from the template empty
  create Setting/default/m2: make a Setting from the template absent
  warning ByoMachine/default/m3 TemplateRefused: In SettingTemplate "text", spec.template is not a mapping. Correct the template
  swept 3, 2 changed, 1 held
