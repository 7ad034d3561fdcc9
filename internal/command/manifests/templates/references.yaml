# Tells kustomize where a Knative Service names the generated ConfigMaps.
nameReference:
- kind: ConfigMap
  fieldSpecs:
  - group: serving.knative.dev
    kind: Service
    path: spec/template/spec/containers/envFrom/configMapRef/name
  - group: serving.knative.dev
    kind: Service
    path: spec/template/spec/volumes/configMap/name
