function: expiry
holdsData: [Secret]
for: {apiVersion: v1, kind: Secret, namespaces: [default], selector: expires}
delete: {at: "${object.metadata.annotations.at}"}
