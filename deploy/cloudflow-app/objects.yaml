# Rendered by clusterfn manifests. Edit settings.env, or render again.
apiVersion: v1
data:
  protocol-version: Nw==
kind: Secret
metadata:
  labels:
    cloudflow-protocol-version: cloudflow-protocol-version
  name: cloudflow-protocol-version
  namespace: clusterfn
