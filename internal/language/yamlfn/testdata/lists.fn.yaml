function: lists
for: {apiVersion: v1, kind: PodTemplate}
patch:
  metadata: {finalizers: []}
  template:
    spec:
      containers:
      - name: side
        image: side:2
        ports: [{containerPort: 53, protocol: UDP, name: dns}]
        env: "${[{'name': 'ONLY', 'value': 'one'}]}"
      - {name: old, $patch: delete}
      - "${'debug' in object.metadata.labels ? {'name': 'debug', 'image': 'debug'} : optional.none()}"
