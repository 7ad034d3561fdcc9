# Removing the label undoes nothing: a disk is deleted only after a person has set the policy back.
function: retain-volumes
summary: Keeps the disk of a labelled volume when its claim is deleted
params:
  selector: {default: clusterfn.dev/retain-volumes=true, about: The labels of a volume that is kept}
for: {apiVersion: v1, kind: PersistentVolume, selector: "${params.selector}"}
patch:
  spec: {persistentVolumeReclaimPolicy: Retain}
