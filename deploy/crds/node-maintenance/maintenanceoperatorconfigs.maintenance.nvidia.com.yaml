# Rendered by clusterfn manifests, which replaces edits. Checksum: 6e86cf03
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    controller-gen.kubebuilder.io/version: v0.23.0
    kustomize.toolkit.fluxcd.io/prune: disabled
  name: maintenanceoperatorconfigs.maintenance.nvidia.com
spec:
  group: maintenance.nvidia.com
  names:
    kind: MaintenanceOperatorConfig
    listKind: MaintenanceOperatorConfigList
    plural: maintenanceoperatorconfigs
    singular: maintenanceoperatorconfig
  scope: Namespaced
  versions:
  - name: v1alpha1
    schema:
      openAPIV3Schema:
        description: |-
          MaintenanceOperatorConfig limits maintenance in the whole cluster. Only the one named default,
          in the configured namespace, counts.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            description: ConfigSpec holds the limits.
            properties:
              logLevel:
                default: info
                description: LogLevel is accepted and ignored. CLUSTERFN_LOG_LEVEL
                  sets the function's.
                enum:
                - debug
                - info
                - error
                type: string
              maxNodeMaintenanceTimeSeconds:
                default: 3600
                description: MaxNodeMaintenanceTimeSeconds after it became Ready,
                  the next sweep deletes a request.
                format: int32
                minimum: 0
                type: integer
              maxParallelOperations:
                anyOf:
                - type: integer
                - type: string
                default: 1
                description: |-
                  MaxParallelOperations is how many nodes may be in maintenance: a number, or a percentage
                  of all nodes, rounded up. 0 admits nothing.
                x-kubernetes-int-or-string: true
              maxUnavailable:
                anyOf:
                - type: integer
                - type: string
                description: |-
                  MaxUnavailable is how many nodes may be in maintenance, cordoned or not ready: a number, or
                  a percentage of all nodes, rounded down. 0 admits nothing. Unset or negative is no limit.
                x-kubernetes-int-or-string: true
            type: object
          status:
            description: ConfigStatus is empty.
            type: object
        type: object
    served: true
    storage: true
    subresources:
      status: {}
