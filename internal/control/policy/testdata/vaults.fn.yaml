function: vaults
maxRemovals: 2
holdsData: [Secret]
for: {apiVersion: v1, kind: ServiceAccount, selector: team=true}
children:
- {apiVersion: v1, kind: Secret, metadata: {name: "${object.metadata.name}"}, type: Opaque}
