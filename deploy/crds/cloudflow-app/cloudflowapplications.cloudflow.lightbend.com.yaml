# Rendered by clusterfn manifests, which replaces edits. Checksum: 138da05c
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    controller-gen.kubebuilder.io/version: v0.23.0
    kustomize.toolkit.fluxcd.io/prune: disabled
  name: cloudflowapplications.cloudflow.lightbend.com
spec:
  group: cloudflow.lightbend.com
  names:
    kind: CloudflowApplication
    listKind: CloudflowApplicationList
    plural: cloudflowapplications
    shortNames:
    - cloudflowapp
    singular: cloudflowapplication
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.app_version
      name: Version
      type: string
    - jsonPath: .status.app_status
      name: Status
      type: string
    - jsonPath: .status.app_message
      name: Message
      priority: 1
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: CloudflowApplication is a set of streamlets that Kafka topics
          connect.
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
            description: What should run.
            properties:
              agent_paths:
                additionalProperties:
                  type: string
                description: Java agents in the images, by name. An entry for prometheus
                  gives the pods the metrics port as a variable.
                type: object
              app_id:
                description: Identifies the application in its namespace. The resource
                  should have the same name.
                type: string
              app_version:
                description: Which build of the application this is. It becomes a
                  label on every child.
                type: string
              deployments:
                default: []
                description: How to run each streamlet.
                items:
                  description: Deployment is how to run one streamlet.
                  properties:
                    class_name:
                      description: The JVM class that implements the streamlet.
                      type: string
                    config:
                      description: Settings from the build, in any shape.
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    endpoint:
                      description: Asks for a Service in front of the streamlet.
                      properties:
                        app_id:
                          description: The id of the application that serves.
                          type: string
                        container_port:
                          description: The port of both the container and the Service.
                            Without it the Service has 3000.
                          type: integer
                        streamlet:
                          description: The streamlet whose pods the Service selects.
                          type: string
                      type: object
                    image:
                      description: The container image.
                      type: string
                    name:
                      description: The application's id, a dot, and the streamlet's
                        name. The Kubernetes Deployment is named after it.
                      type: string
                    port_mappings:
                      additionalProperties:
                        description: PortMapping ties an inlet or an outlet to a topic.
                        properties:
                          cluster:
                            description: Which named Kafka cluster has the topic,
                              if not the one called default.
                            type: string
                          config:
                            description: The blueprint's settings for the topic, such
                              as managed, partitions and topic.name.
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          id:
                            description: The blueprint's name for the topic, and its
                              name in Kafka unless topic.name is set.
                            type: string
                        required:
                        - config
                        - id
                        type: object
                      description: The topic behind each inlet and outlet, by the
                        port's name.
                      type: object
                    replicas:
                      description: 'How many pods to run: one unless given.'
                      type: integer
                    runtime:
                      description: Only akka gets a workload. Other runtimes get their
                        topics, and are deployed by other means.
                      type: string
                    secret_name:
                      description: The Secret, beside this resource, that configures
                        the streamlet and its pods.
                      type: string
                    streamlet_name:
                      description: Picks the entry of streamlets that describes this
                        one.
                      type: string
                    volume_mounts:
                      description: A copy of the descriptor's mounts. The pods get
                        the descriptor's.
                      items:
                        description: VolumeMount is storage that a streamlet's code
                          asks for.
                        properties:
                          access_mode:
                            description: ReadOnlyMany mounts it read-only, and ReadWriteMany
                              writable. Any other value holds the streamlet.
                            type: string
                          name:
                            description: Names the volume in the pod.
                            type: string
                          path:
                            description: Where the container sees it.
                            type: string
                          pvc_name:
                            description: The PersistentVolumeClaim to mount. The streamlet
                              is held without one.
                            type: string
                        required:
                        - access_mode
                        - name
                        - path
                        type: object
                      nullable: true
                      type: array
                  required:
                  - class_name
                  - image
                  - name
                  - runtime
                  type: object
                type: array
              library_version:
                description: Which Cloudflow release the application was built with.
                type: string
              service_account:
                description: An account for the pods to run as. With one, no Role
                  or RoleBinding is made.
                type: string
              streamlets:
                description: What each streamlet's code declares.
                items:
                  description: Streamlet is one stage of an application.
                  properties:
                    descriptor:
                      description: What its code declares.
                      properties:
                        attributes:
                          description: Capabilities that it asks of its runtime, such
                            as a server port.
                          items:
                            description: Attribute is a capability that a streamlet
                              asks for.
                            properties:
                              attribute_name:
                                description: Which capability.
                                type: string
                              config_path:
                                description: Where in its configuration the streamlet
                                  finds the capability's value.
                                type: string
                            type: object
                          type: array
                        class_name:
                          description: The JVM class that was examined.
                          type: string
                        config_parameters:
                          description: The settings that a user can give it.
                          items:
                            description: ConfigParameter is a setting that the command
                              line checks before it deploys.
                            properties:
                              default_value:
                                description: What it is when nobody sets it.
                                type: string
                              description:
                                description: Help for whoever sets it.
                                type: string
                              key:
                                description: The setting's name.
                                type: string
                              validation_pattern:
                                description: A regular expression that a value must
                                  match.
                                type: string
                              validation_type:
                                description: What sort of value it takes, such as
                                  string or int32.
                                type: string
                            type: object
                          type: array
                        description:
                          description: Free text, which nothing reads.
                          type: string
                        inlets:
                          description: The ports that it reads from.
                          items:
                            description: Port is an inlet or an outlet.
                            properties:
                              name:
                                description: Its key in port_mappings.
                                type: string
                              schema:
                                description: The shape of its records.
                                properties:
                                  fingerprint:
                                    description: A hash by which two ports are seen
                                      to fit.
                                    type: string
                                  format:
                                    description: How records are encoded, such as
                                      avro.
                                    type: string
                                  name:
                                    description: The record type's full name.
                                    type: string
                                  schema:
                                    description: The definition itself, which only
                                      older builds write.
                                    type: string
                                type: object
                            type: object
                          type: array
                        labels:
                          description: Free tags, which nothing reads.
                          items:
                            type: string
                          type: array
                        outlets:
                          description: The ports that it writes to.
                          items:
                            description: Port is an inlet or an outlet.
                            properties:
                              name:
                                description: Its key in port_mappings.
                                type: string
                              schema:
                                description: The shape of its records.
                                properties:
                                  fingerprint:
                                    description: A hash by which two ports are seen
                                      to fit.
                                    type: string
                                  format:
                                    description: How records are encoded, such as
                                      avro.
                                    type: string
                                  name:
                                    description: The record type's full name.
                                    type: string
                                  schema:
                                    description: The definition itself, which only
                                      older builds write.
                                    type: string
                                type: object
                            type: object
                          type: array
                        runtime:
                          description: The engine that it is written for, such as
                            akka, spark or flink.
                          type: string
                        volume_mounts:
                          description: The storage that its pods get.
                          items:
                            description: VolumeMount is storage that a streamlet's
                              code asks for.
                            properties:
                              access_mode:
                                description: ReadOnlyMany mounts it read-only, and
                                  ReadWriteMany writable. Any other value holds the
                                  streamlet.
                                type: string
                              name:
                                description: Names the volume in the pod.
                                type: string
                              path:
                                description: Where the container sees it.
                                type: string
                              pvc_name:
                                description: The PersistentVolumeClaim to mount. The
                                  streamlet is held without one.
                                type: string
                            required:
                            - access_mode
                            - name
                            - path
                            type: object
                          type: array
                      required:
                      - class_name
                      - runtime
                      type: object
                    name:
                      description: What the blueprint calls it.
                      type: string
                  type: object
                type: array
              version:
                description: Which revision of this format the build wrote.
                type: string
            required:
            - app_id
            - deployments
            - streamlets
            type: object
            x-kubernetes-preserve-unknown-fields: true
          status:
            description: What was last seen running.
            properties:
              app_id:
                description: The spec's app_id when this was written.
                type: string
              app_message:
                description: What is wrong or awaited, and what to do about it.
                type: string
              app_status:
                description: Running, Pending, CrashLoopBackOff or Error.
                type: string
              app_version:
                description: The spec's app_version when this was written.
                type: string
              endpoint_statuses:
                description: Always empty.
                items:
                  description: EndpointStatus is an address that early Cloudflow releases
                    reported.
                  properties:
                    streamlet_name:
                      description: The streamlet that serves.
                      type: string
                    url:
                      description: Where it is reached.
                      type: string
                  type: object
                type: array
              streamlet_statuses:
                description: One entry for each of the spec's deployments, in their
                  order.
                items:
                  description: StreamletStatus is the pods of one streamlet.
                  properties:
                    expected_pod_count:
                      description: 'How many pods it should have: 0 for a runtime
                        that is deployed by other means.'
                      type: integer
                    pod_statuses:
                      description: Its pods, by name. A runtime that is deployed by
                        other means has one placeholder.
                      items:
                        description: PodStatus sums up one pod.
                        properties:
                          name:
                            description: The pod's name.
                            type: string
                          nr_of_containers:
                            description: How many containers it has.
                            type: integer
                          nr_of_containers_ready:
                            description: How many of them are ready.
                            type: integer
                          ready:
                            description: The text True if all its containers are ready,
                              else False.
                            type: string
                          restarts:
                            description: How often they have restarted, in all.
                            type: integer
                          status:
                            description: One word, such as Running, Terminating, or
                              the reason why a container waits.
                            type: string
                        type: object
                      type: array
                    streamlet_name:
                      description: Which streamlet.
                      type: string
                  type: object
                type: array
            type: object
            x-kubernetes-preserve-unknown-fields: true
        type: object
    served: true
    storage: true
    subresources:
      status: {}
