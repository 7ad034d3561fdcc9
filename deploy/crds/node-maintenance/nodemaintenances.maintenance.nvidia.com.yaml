# Rendered by clusterfn manifests, which replaces edits. Checksum: 1102461c
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    controller-gen.kubebuilder.io/version: v0.23.0
    kustomize.toolkit.fluxcd.io/prune: disabled
  name: nodemaintenances.maintenance.nvidia.com
spec:
  group: maintenance.nvidia.com
  names:
    kind: NodeMaintenance
    listKind: NodeMaintenanceList
    plural: nodemaintenances
    singular: nodemaintenance
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.nodeName
      name: Node
      type: string
    - jsonPath: .spec.requestorID
      name: Requestor
      type: string
    - jsonPath: .status.conditions[?(@.type=='Ready')].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=='Ready')].reason
      name: Phase
      type: string
    - jsonPath: .status.conditions[?(@.type=='RequestorFailed')].status
      name: Failed
      type: string
    - jsonPath: .status.conditions[?(@.type=='Blocked')].reason
      name: Blocked
      type: string
    - jsonPath: .status.conditions[?(@.type=='Held')].message
      name: Holders
      priority: 1
      type: string
    - jsonPath: .spec.additionalRequestors
      name: Joiners
      priority: 1
      type: string
    - jsonPath: .status.conditions[?(@.type=='Ready')].message
      name: Message
      priority: 1
      type: string
    - jsonPath: .status.conditions[?(@.type=='Held')].status
      name: Held
      priority: 1
      type: string
    - jsonPath: .status.conditions[?(@.type=='SlotClaimed')].status
      name: Claimed
      priority: 1
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Created
      priority: 1
      type: string
    - jsonPath: .metadata.deletionTimestamp
      name: Deleted
      priority: 1
      type: string
    - jsonPath: .metadata.finalizers
      name: Finalizers
      priority: 1
      type: string
    - jsonPath: .metadata.namespace
      name: Namespace
      priority: 1
      type: string
    - jsonPath: .metadata.resourceVersion
      name: Version
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: NodeMaintenance asks for one node to be taken out of service
          until the request is deleted.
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
            description: Spec says who wants which node, and how empty it must be.
            properties:
              additionalRequestors:
                description: AdditionalRequestors have joined the request. It outlasts
                  its deletion until all have left.
                items:
                  type: string
                type: array
                x-kubernetes-list-type: set
              cordon:
                default: true
                description: Cordon keeps new pods off the node.
                type: boolean
              drainSpec:
                description: DrainSpec evicts pods. Without it, none is evicted.
                properties:
                  deleteEmptyDir:
                    default: false
                    description: DeleteEmptyDir also evicts pods with emptyDir volumes,
                      whose data is lost.
                    type: boolean
                  force:
                    default: false
                    description: Force also evicts pods that no controller would replace.
                      It overrides no disruption budget.
                    type: boolean
                  podEvictionFilters:
                    description: PodEvictionFilters, if there are any, confine the
                      drain to the pods that match one.
                    items:
                      description: EvictionFilter picks pods by what they consume.
                      properties:
                        byResourceNameRegex:
                          description: ByResourceNameRegex is an unanchored Go regular
                            expression for a resource that a container requests.
                          type: string
                      type: object
                    type: array
                  podSelector:
                    description: PodSelector is a label selector. Empty picks every
                      pod on the node.
                    type: string
                  timeoutSeconds:
                    default: 300
                    description: TimeoutSeconds is when an unfinished drain is reported
                      as blocked. It goes on all the same. 0 is never.
                    format: int32
                    minimum: 0
                    type: integer
                type: object
              nodeName:
                description: NodeName is the node to work on.
                type: string
                x-kubernetes-validations:
                - message: cannot be changed; make a new request
                  rule: self == oldSelf
              requestorID:
                description: RequestorID names the owner, who ends the request by
                  deleting it.
                maxLength: 63
                minLength: 2
                pattern: ^([a-z0-9A-Z]([-a-z0-9A-Z]*[a-z0-9A-Z])?(\.[a-z0-9A-Z]([-a-z0-9A-Z]*[a-z0-9A-Z])?)*)$
                type: string
                x-kubernetes-validations:
                - message: cannot be changed; make a new request
                  rule: self == oldSelf
              waitForPodCompletion:
                description: WaitForPodCompletion lets pods finish before the drain.
                properties:
                  podSelector:
                    description: PodSelector is a label selector. Empty picks every
                      pod on the node.
                    example: app=my-workloads
                    type: string
                  timeoutSeconds:
                    default: 0
                    description: TimeoutSeconds ends the wait, and the drain begins.
                      0 never does.
                    format: int32
                    minimum: 0
                    type: integer
                type: object
            required:
            - nodeName
            - requestorID
            type: object
          status:
            description: Status is how far a request has come.
            properties:
              conditions:
                description: Conditions are Ready, whose reason is the phase, Held,
                  Blocked, SlotClaimed, and the requestors' own RequestorFailed.
                items:
                  description: Condition is one aspect of a request's state.
                  properties:
                    lastTransitionTime:
                      description: LastTransitionTime is when the status, or the phase,
                        last changed.
                      format: date-time
                      type: string
                    message:
                      description: Message is the cause for people.
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      description: ObservedGeneration is the generation that it was
                        set for. It is left out while the request is Ready.
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      description: Reason is the cause in one word, for programs.
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      description: Status says whether it holds.
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      description: Type names the aspect.
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              drain:
                description: Drain counts the evictions.
                properties:
                  drainProgress:
                    description: DrainProgress is the percentage of those that have
                      gone.
                    format: int32
                    minimum: 0
                    type: integer
                  evictionPods:
                    description: EvictionPods of them had to go.
                    format: int32
                    minimum: 0
                    type: integer
                  totalPods:
                    description: TotalPods were on the node.
                    format: int32
                    minimum: 0
                    type: integer
                  waitForEviction:
                    description: WaitForEviction lists the rest, as namespace/name.
                    items:
                      type: string
                    type: array
                required:
                - drainProgress
                - evictionPods
                - totalPods
                type: object
              waitForCompletion:
                description: WaitForCompletion lists, as namespace/name, the pods
                  that have yet to finish.
                items:
                  type: string
                type: array
            type: object
        type: object
    selectableFields:
    - jsonPath: .spec.nodeName
    - jsonPath: .spec.requestorID
    served: true
    storage: true
    subresources:
      status: {}
