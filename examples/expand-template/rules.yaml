# Each Database gets its own BackupPolicy, copied from the template that it names.
name: backups
owner: {apiVersion: example.com/v1, kind: Database}
reference: spec.backupRef
template: {apiVersion: example.com/v1, kind: BackupPolicyTemplate}
child: {apiVersion: example.com/v1, kind: BackupPolicy}
labels:
  example.com/team: {from: owner.metadata.labels.example.com/team, optional: true}
annotations:
  example.com/engine: {from: owner.spec.engine}
