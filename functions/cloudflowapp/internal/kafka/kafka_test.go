package kafka_test

import (
	"context"
	"crypto/tls"
	"encoding/pem"
	"net"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kmsg"
	"golang.org/x/sync/errgroup"

	"github.com/clusterfn/clusterfn/functions/cloudflowapp/internal/kafka"
)

var orders = kafka.Topic{Name: "orders", Partitions: 3, Replicas: 1, Configs: map[string]string{"retention.ms": "60000", "cleanup.policy": "compact"}}

// start returns a fake Kafka, which listens on loopback.
func start(t *testing.T, options ...kfake.Opt) *kfake.Cluster {
	t.Helper()
	cluster, err := kfake.NewCluster(options...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(cluster.Close)
	return cluster
}

func ensure(ctx context.Context, servers string, properties map[string]string, topic kafka.Topic) error {
	connection, err := kafka.NewConnection(servers, properties)
	if err != nil {
		return err
	}
	return connection.Ensure(ctx, topic)
}

// expect takes an empty cause for success.
func expect(t *testing.T, err error, cause string) {
	t.Helper()
	if (err == nil) != (cause == "") || err != nil && !strings.Contains(err.Error(), cause) {
		t.Fatalf("got the error %v, want %q", err, cause)
	}
}

func TestATopicIsCreatedAsAsked(t *testing.T) {
	cluster := start(t, kfake.NumBrokers(3))
	replicated := orders
	replicated.Replicas = 2
	expect(t, ensure(t.Context(), "PLAINTEXT://"+strings.Join(cluster.ListenAddrs(), " , ")+",", nil, replicated), "")
	got := cluster.TopicInfo("orders")
	if got.NumReplicas != 2 || len(cluster.PartitionInfos("orders")) != 3 || *got.Configs["retention.ms"] != "60000" || *got.Configs["cleanup.policy"] != "compact" {
		t.Errorf("got %+v", got)
	}
}

func TestATopicThatExistsIsLeftAsItIs(t *testing.T) {
	cluster := start(t, kfake.SeedTopics(1, "orders"))
	expect(t, ensure(t.Context(), cluster.ListenAddrs()[0], nil, orders), "")
	if len(cluster.PartitionInfos("orders")) != 1 || cluster.TopicInfo("orders").Configs["retention.ms"] != nil {
		t.Error("the topic was changed")
	}
}

func TestRacingCallsAllSucceed(t *testing.T) {
	cluster := start(t)
	var calls errgroup.Group
	for range 8 {
		calls.Go(func() error { return ensure(t.Context(), cluster.ListenAddrs()[0], nil, orders) })
	}
	expect(t, calls.Wait(), "")
	if got := len(cluster.PartitionInfos("orders")); got != 3 {
		t.Errorf("got %d partitions", got)
	}
}

func TestABrokersRefusalIsTheCause(t *testing.T) {
	cluster := start(t, kfake.NumBrokers(1), kfake.AllowAutoTopicCreation())
	expect(t, ensure(t.Context(), cluster.ListenAddrs()[0], nil, kafka.Topic{Name: "orders", Partitions: 1, Replicas: 2}), "INVALID_REPLICATION_FACTOR")
	if cluster.TopicInfo("orders") != nil {
		t.Error("looking for the topic created it")
	}
}

func login(protocol, mechanism, jaas string) map[string]string {
	return map[string]string{"security.protocol": protocol, "sasl.mechanism": mechanism, "sasl.jaas.config": jaas}
}

func TestAnAccountThatMayNotCreateIsContentWithATopicThatExists(t *testing.T) {
	cluster := start(t, kfake.EnableSASL(), kfake.EnableACLs(), kfake.SeedTopics(1, "orders"), kfake.User("PLAIN", "shop", "word",
		kfake.ACL{Resource: kmsg.ACLResourceTypeTopic, Name: "*", Pattern: kmsg.ACLResourcePatternTypeLiteral, Operation: kmsg.ACLOperationDescribe, Allow: true}))
	reader := login("SASL_PLAINTEXT", "PLAIN", "username=shop password=word;")
	expect(t, ensure(t.Context(), cluster.ListenAddrs()[0], reader, orders), "")
	expect(t, ensure(t.Context(), cluster.ListenAddrs()[0], reader, kafka.Topic{Name: "new", Partitions: 1, Replicas: 1}), "TOPIC_AUTHORIZATION_FAILED")
}

func TestEachLoginOverTLS(t *testing.T) {
	lender := httptest.NewTLSServer(nil) // Its certificate is valid for loopback.
	lender.Close()
	secure := kfake.TLS(&tls.Config{Certificates: lender.TLS.Certificates, MinVersion: tls.VersionTLS12})
	for _, mechanism := range []string{"PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"} {
		t.Run(mechanism, func(t *testing.T) {
			address := start(t, secure, kfake.EnableSASL(), kfake.Superuser(mechanism, "shop", `a "b" username=c;`)).ListenAddrs()[0]
			properties := login("SASL_SSL", mechanism, `LoginModule required username = 'shop' password="a \"b\" username=c;";`)
			expect(t, ensure(t.Context(), address, properties, orders), "certificate is not trusted")
			properties["ssl.truststore.certificates"] = string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw}))
			expect(t, ensure(t.Context(), address, properties, orders), "")
		})
	}
}

func listen(t *testing.T) net.Listener {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	return listener
}

func TestADeadBroker(t *testing.T) {
	listener := listen(t)
	expect(t, listener.Close(), "")
	expect(t, ensure(t.Context(), listener.Addr().String(), nil, orders), "the broker refused the connection")
}

func TestASilentBrokerIsGivenUp(t *testing.T) {
	t.Parallel()
	expect(t, ensure(t.Context(), listen(t).Addr().String(), nil, orders), "no broker answered")
}
