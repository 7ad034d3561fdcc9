# Rendered by clusterfn manifests, which replaces edits. Checksum: 664ef28a
apiVersion: v1
data:
  protocol-version: Nw==
kind: Secret
metadata:
  labels:
    cloudflow-protocol-version: cloudflow-protocol-version
  name: cloudflow-protocol-version
  namespace: clusterfn
