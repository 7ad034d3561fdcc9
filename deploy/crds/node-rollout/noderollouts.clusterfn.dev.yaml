# Rendered by clusterfn manifests, which replaces edits. Checksum: b8d1d105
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
    - jsonPath: .status.conditions[?(@.type=='Blocked')].reason
      name: Cause
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.conditions[?(@.type=='Complete')].message
      name: Message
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
              after:
                description: After names the rollouts that must be Complete before
                  this one starts a node.
                items:
                  type: string
                maxItems: 16
                type: array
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
                x-kubernetes-preserve-unknown-fields: true
              drainTimeoutSeconds:
                description: DrainTimeoutSeconds is when a node whose drain is not
                  over is given back, to be tried again last. 0 is never.
                format: int32
                minimum: 0
                type: integer
              gates:
                description: Gates must all be open before each node's drain, and
                  again before its Job.
                items:
                  description: Gate has either an object and what is required of it,
                    or a Prometheus query.
                  properties:
                    object:
                      description: Object is read with node-rollout's rights, which
                        you must extend to it.
                      properties:
                        apiVersion:
                          description: APIVersion is such as apps/v1.
                          type: string
                        kind:
                          description: Kind is such as Deployment.
                          type: string
                        name:
                          description: Name is the object's.
                          type: string
                        namespace:
                          description: Namespace is left out for a kind that has none.
                          type: string
                        resource:
                          description: Resource is the kind's plural. Only an irregular
                            one need be given.
                          type: string
                      required:
                      - apiVersion
                      - kind
                      - name
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    prometheus:
                      description: Prometheus closes the gate while a query has a
                        result.
                      properties:
                        blockOn:
                          description: BlockOn is PromQL. Any series in its result
                            closes the gate.
                          type: string
                        url:
                          description: URL is the server's, without /api/v1.
                          type: string
                      required:
                      - blockOn
                      - url
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    require:
                      description: Require is a CEL expression about the variable
                        object. The gate is open while it is true.
                      type: string
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                maxItems: 16
                type: array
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
              minReadySeconds:
                description: |-
                  MinReadySeconds is how long a node, its DaemonSets and its workloads must stay healthy. The default is 30, or
                  what CLUSTERFN_MIN_READY_SECONDS says.
                format: int32
                maximum: 86400
                minimum: 0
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
                  back and to be healthy, and a Job's pod to start.
                format: int32
                maximum: 604800
                minimum: 1
                type: integer
              prepare:
                description: Prepare is a Job that runs before the cordon. Its exit
                  code 77 says that the node needs nothing.
                type: object
                x-kubernetes-preserve-unknown-fields: true
              reboot:
                description: Reboot says that the Job reboots its node. The node must
                  come back with a new boot ID.
                type: boolean
              repeat:
                description: Repeat is a time such as 24h, after which each done node
                  is prepared again.
                type: string
              suspend:
                description: Suspend starts no more Jobs, and gives back the nodes
                  that have had none.
                type: boolean
              verify:
                description: Verify is a Job that runs once the node is back and healthy,
                  before the uncordon.
                type: object
                x-kubernetes-preserve-unknown-fields: true
              version:
                description: Version names what the Job brings about. A node is done
                  once it is marked with it, so a new version rolls again.
                maxLength: 253
                minLength: 1
                type: string
              waitForPodCompletion:
                description: WaitForPodCompletion lets pods finish before the drain,
                  as in a NodeMaintenance.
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
                x-kubernetes-preserve-unknown-fields: true
              waves:
                description: Waves divide the fleet. Each is done, and has soaked,
                  before the next begins. The last takes the rest.
                items:
                  description: Wave is a part of the fleet.
                  properties:
                    concurrency:
                      anyOf:
                      - type: integer
                      - type: string
                      description: Concurrency is a number or a share too. The default
                        is the rollout's.
                      x-kubernetes-int-or-string: true
                    nodes:
                      anyOf:
                      - type: integer
                      - type: string
                      description: 'Nodes is how many it has: a number, or a share
                        of the selected nodes such as 10%, rounded up.'
                      x-kubernetes-int-or-string: true
                    soak:
                      description: Soak is a time such as 10m, for which nothing is
                        started once its nodes are done.
                      type: string
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                maxItems: 32
                type: array
              windows:
                description: Windows, if there are any, are the only times at which
                  a drain or a Job starts.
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
                  x-kubernetes-preserve-unknown-fields: true
                maxItems: 32
                type: array
            required:
            - job
            - nodeSelector
            - version
            type: object
            x-kubernetes-preserve-unknown-fields: true
          status:
            description: Status is how far a rollout has come.
            properties:
              conditions:
                description: Conditions has Complete, whose reason is the rollout's
                  state, and Blocked while that is the state.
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
              controlPlane:
                description: ControlPlane names the control-plane nodes that are not
                  finished. No other node starts before they are.
                items:
                  type: string
                type: array
              dueBefore:
                description: 'DueBefore is for spec.repeat: a node that was last prepared
                  before this time is prepared again.'
                format: date-time
                type: string
              lastFailure:
                description: LastFailure stays when its node is retried or skipped.
                properties:
                  log:
                    description: Log is the end of the Job's, if that is to blame.
                    type: string
                  message:
                    description: Message is the cause.
                    type: string
                  node:
                    description: Node is its name.
                    type: string
                  version:
                    description: Version is the one that it was being brought to.
                    type: string
                required:
                - message
                - node
                - version
                type: object
              nodes:
                description: Nodes are those that it works on, or that have failed.
                items:
                  description: NodeStatus is the work on one node.
                  properties:
                    baseline:
                      description: Baseline is what was healthy before the drain.
                      properties:
                        residents:
                          description: Residents are the DaemonSets that had a ready
                            pod on the node, and its ready static pods.
                          items:
                            description: Owner names what pods belong to, as Kind/namespace/name.
                            type: string
                          type: array
                        time:
                          description: Time is when it was taken.
                          format: date-time
                          type: string
                        workloads:
                          description: Workloads had other pods on the node.
                          items:
                            description: Workload is a controller whose pods a drain
                              moves.
                            properties:
                              here:
                                description: Here is how many of its pods were on
                                  the node.
                                type: integer
                              owner:
                                description: Owner is the controller.
                                type: string
                              ready:
                                description: Ready is how many ready pods it had in
                                  the cluster.
                                type: integer
                            required:
                            - owner
                            - ready
                            type: object
                          type: array
                      type: object
                    blocked:
                      description: Blocked is, in one word, what keeps the step from
                        going on.
                      type: string
                    bootID:
                      description: BootID is the node's before the Job, if that is
                        to reboot it.
                      type: string
                    changedBy:
                      description: ChangedBy names the last Job that has started to
                        change the node. Such a node is given back only once it is
                        healthy.
                      type: string
                    earlyBootID:
                      description: EarlyBootID is the one that this reboot gave.
                      type: string
                    earlyReboot:
                      description: EarlyReboot is when a reboot was seen while the
                        Job's pod was still Pending. It may have been the Job's or
                        not.
                      format: date-time
                      type: string
                    entered:
                      description: Entered is when the work began.
                      format: date-time
                      type: string
                    healthy:
                      description: Healthy is there while the node serves its minReadySeconds.
                      properties:
                        fingerprint:
                          description: Fingerprint changes if the node or a resident
                            pod has been down, even between two looks.
                          type: string
                        lastLook:
                          description: LastLook is when the pods were last read.
                          format: date-time
                          type: string
                        since:
                          description: Since is when it began.
                          format: date-time
                          type: string
                      required:
                      - fingerprint
                      - lastLook
                      - since
                      type: object
                    job:
                      description: Job names it, from just before it is started.
                      type: string
                    jobUID:
                      description: JobUID is that Job's.
                      type: string
                    leaving:
                      description: Leaving says that an autoscaler has begun to remove
                        the node.
                      type: boolean
                    log:
                      description: Log is the end of the log of a Job that has failed.
                      type: string
                    message:
                      description: Message says what the node waits for, or why it
                        has failed and what to do.
                      type: string
                    name:
                      description: Name is the node's.
                      type: string
                    phase:
                      description: Phase is what happens in that step, in a word.
                      type: string
                    ran:
                      description: Ran says that its containers have been seen to
                        run.
                      type: boolean
                    reason:
                      description: Reason is the cause of a failure in one word.
                      type: string
                    releasedEarly:
                      description: ReleasedEarly says that the request was deleted
                        before the node failed, so that this was no decision to skip
                        it.
                      type: boolean
                    result:
                      description: Result is Succeeded or CutOff, once it has ended
                        so.
                      type: string
                    retries:
                      description: Retries counts the earlier attempts.
                      type: integer
                    since:
                      description: Since is when the phase began.
                      format: date-time
                      type: string
                    step:
                      description: 'Step is the one that the node is at: Prepare,
                        Drain, Job, Check, Verify, Uncordon, Recover or Release.'
                      type: string
                    uid:
                      description: UID is the node's.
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
              postponed:
                description: Postponed are the nodes whose drain has timed out. They
                  go last.
                items:
                  description: Postponement is a node that was given back undrained.
                  properties:
                    cause:
                      description: Cause is what held the drain up.
                      type: string
                    name:
                      description: Name is the node's.
                      type: string
                    until:
                      description: Until is the earliest time for another try.
                      format: date-time
                      type: string
                  required:
                  - name
                  - until
                  type: object
                type: array
              progress:
                description: Progress is the nodes that are done or skipped, out of
                  all.
                type: string
              rolled:
                description: Rolled counts the nodes that have had their Job, and
                  were healthy after it.
                type: integer
              rolledBeforeWave:
                description: RolledBeforeWave of the rolled nodes belong to earlier
                  waves.
                type: integer
              roundStart:
                description: |-
                  RoundStart is when the version last changed, or the rollout was last Complete. Only the nodes that were done since
                  are looked at again.
                format: date-time
                type: string
              soakStart:
                description: SoakStart is when the wave's last node was done, during
                  its soak.
                format: date-time
                type: string
              vanished:
                description: Vanished names a node that went during its Job for no
                  known reason, until another node is done.
                type: string
              version:
                description: Version is the one that the round is for.
                type: string
              wave:
                description: Wave is the number of the present wave, from 1.
                type: integer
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
