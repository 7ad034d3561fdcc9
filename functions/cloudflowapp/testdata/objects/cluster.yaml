# The default Kafka cluster.
apiVersion: v1
kind: Secret
metadata: {namespace: clusterfn, name: cloudflow-kafka-cluster-default, labels: {cloudflow.lightbend.com/kafka-cluster-name: default}}
stringData:
  secret.conf: |
    {"bootstrap.servers": "shared.invalid:9092", "partitions": 50, "replicas": 2}
