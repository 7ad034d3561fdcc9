# Rendered by clusterfn manifests, which replaces edits. Checksum: 94e1d7c4
apiVersion: v2
name: clusterfn
description: Cluster chores as stateless functions, on Knative or without it
type: application
version: 0.1.0
