apiVersion: v2
name: clusterfn
description: Cluster chores as stateless functions, on Knative or without it
type: application
version: 0.1.0
