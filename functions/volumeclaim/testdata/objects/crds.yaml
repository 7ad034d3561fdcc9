# Stand-ins for the CRDs that OpenEBS owns. Like them, they have no status subresource.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: cstorvolumeconfigs.cstor.openebs.io}
spec:
  group: cstor.openebs.io
  scope: Namespaced
  names: {kind: CStorVolumeConfig, plural: cstorvolumeconfigs}
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: cstorvolumes.cstor.openebs.io}
spec:
  group: cstor.openebs.io
  scope: Namespaced
  names: {kind: CStorVolume, plural: cstorvolumes}
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: cstorvolumereplicas.cstor.openebs.io}
spec:
  group: cstor.openebs.io
  scope: Namespaced
  names: {kind: CStorVolumeReplica, plural: cstorvolumereplicas}
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: cstorpoolinstances.cstor.openebs.io}
spec:
  group: cstor.openebs.io
  scope: Namespaced
  names: {kind: CStorPoolInstance, plural: cstorpoolinstances}
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: cstorvolumepolicies.cstor.openebs.io}
spec:
  group: cstor.openebs.io
  scope: Namespaced
  names: {kind: CStorVolumePolicy, plural: cstorvolumepolicies}
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
