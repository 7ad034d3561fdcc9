function: unset-time
for: {apiVersion: v1, kind: ConfigMap, selector: expires}
delete: {at: "${timestamp(object.data.finished) + duration('24h')}"}
