function: janitor
for: {apiVersion: v1, kind: Namespace, selector: expired}
delete: {at: 2025-01-01}
