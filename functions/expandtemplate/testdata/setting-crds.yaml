# A template and a child that accept any content.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: settingtemplates.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: SettingTemplate, plural: settingtemplates}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: settings.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Setting, plural: settings}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
