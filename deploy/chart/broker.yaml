# Rendered by clusterfn manifests, which replaces edits. Checksum: 80326a1e
class: ""
config: null
existing: ""
