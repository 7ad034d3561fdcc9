# Rendered by clusterfn manifests, which replaces edits. Checksum: c7b6d374
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    controller-gen.kubebuilder.io/version: v0.23.0
    kustomize.toolkit.fluxcd.io/prune: disabled
  name: noderollouts.clusterfn.dev
spec:
  group: clusterfn.dev
  names:
    kind: NodeRollout
    listKind: NodeRolloutList
    plural: noderollouts
    singular: noderollout
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.version
      name: Version
      type: string
    - jsonPath: .status.progress
      name: Progress
      type: string
    - jsonPath: .status.conditions[?(@.type=='Complete')].reason
      name: State
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.conditions[?(@.type=='Complete')].message
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: |-
          NodeRollout drains each selected node, runs a Job on it, and gives it back. Only those in node-rollout's own
          namespace are served.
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
            description: Spec says what to run on which nodes, and when.
            properties:
              concurrency:
                default: 1
                description: Concurrency is how many nodes it works on at once, within
                  the limits of node-maintenance.
                format: int32
                maximum: 1000
                minimum: 1
                type: integer
              drainSpec:
                default: {}
                description: DrainSpec picks the pods to evict, as in a NodeMaintenance.
                  The default is all.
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
              job:
                description: Job is the spec of a Job, of which template and activeDeadlineSeconds
                  are used. It runs once on each drained node.
                type: object
                x-kubernetes-preserve-unknown-fields: true
              maxFailures:
                default: 1
                description: MaxFailures is the number of failed nodes at which it
                  starts no more.
                format: int32
                maximum: 1000
                minimum: 1
                type: integer
              nodeSelector:
                description: NodeSelector picks the nodes, also those that come later.
                  {} picks all.
                properties:
                  matchExpressions:
                    description: matchExpressions is a list of label selector requirements.
                      The requirements are ANDed.
                    items:
                      description: |-
                        A label selector requirement is a selector that contains values, a key, and an operator that
                        relates the key and values.
                      properties:
                        key:
                          description: key is the label key that the selector applies
                            to.
                          type: string
                        operator:
                          description: |-
                            operator represents a key's relationship to a set of values.
                            Valid operators are In, NotIn, Exists and DoesNotExist.
                          type: string
                        values:
                          description: |-
                            values is an array of string values. If the operator is In or NotIn,
                            the values array must be non-empty. If the operator is Exists or DoesNotExist,
                            the values array must be empty. This array is replaced during a strategic
                            merge patch.
                          items:
                            type: string
                          type: array
                          x-kubernetes-list-type: atomic
                      required:
                      - key
                      - operator
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  matchLabels:
                    additionalProperties:
                      type: string
                    description: |-
                      matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                      map is equivalent to an element of matchExpressions, whose key field is "key", the
                      operator is "In", and the values array contains only "value". The requirements are ANDed.
                    type: object
                type: object
                x-kubernetes-map-type: atomic
                x-kubernetes-preserve-unknown-fields: true
              nodeTimeoutSeconds:
                default: 900
                description: NodeTimeoutSeconds is how long a node may take to come
                  back, and a Job's pod to start.
                format: int32
                maximum: 604800
                minimum: 1
                type: integer
              reboot:
                description: Reboot says that the Job reboots its node. The node must
                  come back with a new boot ID, however the Job ends.
                type: boolean
              suspend:
                description: Suspend starts no more nodes.
                type: boolean
              version:
                description: Version names what the Job brings about. A node is done
                  once it is marked with it, so a new version rolls again.
                maxLength: 253
                minLength: 1
                type: string
              windows:
                description: Windows, if there are any, are the only times at which
                  a drain starts. Work that has begun is finished.
                items:
                  description: Window is a weekly span of time, as a clock in its
                    time zone shows it.
                  properties:
                    days:
                      description: Days on which it opens, such as Sat or Saturday.
                        None means every day.
                      items:
                        type: string
                      maxItems: 7
                      type: array
                    end:
                      description: End is a time such as "04:00". If it is not after
                        the start, it is on the next day.
                      type: string
                    start:
                      description: Start is a time such as "22:00".
                      type: string
                    timeZone:
                      description: TimeZone is a name such as Europe/Berlin. The default
                        is UTC.
                      type: string
                  required:
                  - end
                  - start
                  type: object
                maxItems: 32
                type: array
            required:
            - job
            - nodeSelector
            - version
            type: object
          status:
            description: Status is how far a rollout has come.
            properties:
              conditions:
                description: Conditions has Complete, whose reason is the rollout's
                  state.
                items:
                  description: Condition contains details for one aspect of the current
                    state of this API Resource.
                  properties:
                    lastTransitionTime:
                      description: |-
                        lastTransitionTime is the last time the condition transitioned from one status to another.
                        This should be when the underlying condition changed.  If that is not known, then using the time when the API field changed is acceptable.
                      format: date-time
                      type: string
                    message:
                      description: |-
                        message is a human readable message indicating details about the transition.
                        This may be an empty string.
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      description: |-
                        observedGeneration represents the .metadata.generation that the condition was set based upon.
                        For instance, if .metadata.generation is currently 12, but the .status.conditions[x].observedGeneration is 9, the condition is out of date
                        with respect to the current state of the instance.
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      description: |-
                        reason contains a programmatic identifier indicating the reason for the condition's last transition.
                        Producers of specific condition types may define expected values and meanings for this field,
                        and whether the values are considered a guaranteed API.
                        The value should be a CamelCase string.
                        This field may not be empty.
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      description: status of the condition, one of True, False, Unknown.
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      description: type of condition in CamelCase or in foo.example.com/CamelCase.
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
              nodes:
                description: Nodes are those that it works on, or that have failed.
                items:
                  description: NodeStatus is the work on one node.
                  properties:
                    bootID:
                      description: BootID is the node's before the Job, if that is
                        to reboot it.
                      type: string
                    job:
                      description: Job names the node's Job, from just before that
                        is started.
                      type: string
                    jobUID:
                      description: JobUID is that Job's.
                      type: string
                    message:
                      description: Message says what the node waits for, or why it
                        has failed and what to do.
                      type: string
                    name:
                      description: Name is the node's.
                      type: string
                    phase:
                      description: Phase is Queued, Draining, Starting, Running, Returning,
                        Failed or Releasing.
                      type: string
                    reason:
                      description: Reason is the cause of a failure in one word.
                      type: string
                    retries:
                      description: Retries counts the node's earlier Jobs under its
                        request.
                      type: integer
                    since:
                      description: Since is when the phase began.
                      format: date-time
                      type: string
                    version:
                      description: Version is the one that the node is being brought
                        to.
                      type: string
                    zone:
                      description: Zone is the node's.
                      type: string
                  required:
                  - name
                  - phase
                  - since
                  - version
                  type: object
                type: array
              observedGeneration:
                description: ObservedGeneration is the generation that the status
                  is for.
                format: int64
                type: integer
              progress:
                description: Progress is the nodes that are done or skipped, out of
                  all.
                type: string
              zones:
                description: Zones count the selected nodes, in the order in which
                  they go.
                items:
                  description: Zone counts the selected nodes of one zone.
                  properties:
                    done:
                      description: Done of them are at the version.
                      type: integer
                    name:
                      description: Name is empty for the nodes that have no zone.
                      type: string
                    nodes:
                      description: Nodes is how many there are.
                      type: integer
                    skipped:
                      description: Skipped of them were given up after a failure.
                      type: integer
                  required:
                  - done
                  - nodes
                  type: object
                type: array
            type: object
        required:
        - spec
        type: object
        x-kubernetes-validations:
        - message: the name becomes part of a label's key, so it may have at most
            55 characters
          rule: self.metadata.name.size() <= 55
    served: true
    storage: true
    subresources:
      status: {}
