package cloudflowapp_test

import (
	"context"
	"fmt"
	"net"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/cloudflowapp"
	"github.com/clusterfn/clusterfn/internal/control/dispatch"
	"github.com/clusterfn/clusterfn/internal/control/knative"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/replay/source"
)

// broker is a fake Kafka on loopback. It counts connections, and drops them while it is down.
type broker struct {
	*kfake.Cluster
	dials atomic.Int64
	down  atomic.Bool
}

type brokerListener struct {
	net.Listener
	broker *broker
}

func (l brokerListener) Accept() (net.Conn, error) {
	for {
		connection, err := l.Listener.Accept()
		if err != nil {
			return nil, err
		}
		if l.broker.dials.Add(1); !l.broker.down.Load() {
			return connection, nil
		}
		_ = connection.Close()
	}
}

func startBroker(t *testing.T, options ...kfake.Opt) *broker {
	t.Helper()
	b := &broker{}
	listen := kfake.ListenFn(func(network, address string) (net.Listener, error) {
		listener, err := new(net.ListenConfig).Listen(t.Context(), network, address)
		return brokerListener{listener, b}, err
	})
	var err error
	b.Cluster, err = kfake.NewCluster(append(options, kfake.NumBrokers(1), listen)...)
	testbed.Must(t, err)
	t.Cleanup(b.Close)
	return b
}

func (b *broker) address() string { return b.ListenAddrs()[0] }

// refuseConfigs refuses every topic that has a config, and quotes the first as Kafka does.
func (b *broker) refuseConfigs() {
	b.ControlKey(kmsg.CreateTopics.Int16(), func(request kmsg.Request) (kmsg.Response, error, bool) {
		b.KeepControl()
		create := request.(*kmsg.CreateTopicsRequest)
		topic, response := create.Topics[0], create.ResponseKind().(*kmsg.CreateTopicsResponse)
		if len(topic.Configs) == 0 {
			return nil, nil, false
		}
		refusal := kmsg.NewCreateTopicsResponseTopic()
		refusal.Topic, refusal.ErrorCode = topic.Topic, kerr.InvalidConfig.Code
		refusal.ErrorMessage = new(fmt.Sprintf("Invalid value %s for configuration %s", *topic.Configs[0].Value, topic.Configs[0].Name))
		response.Topics = append(response.Topics, refusal)
		return response, nil, true
	})
}

func feed(name, settings string) []string {
	return []string{application(name, "spark"), secret(name, name, topicConfig(name, settings), "")}
}

func TestARefusedConfigIsNamedAndStopsNoOtherApplication(t *testing.T) {
	kafka := startBroker(t)
	kafka.refuseConfigs()
	b := inMemory(t, append(feed("bad", at(kafka.address())+`, "topic": {"retention": {"ms": "long"}}`), feed("good", at(kafka.address()))...)...)
	b.sweep()
	testbed.Must(t, b.hasStatus("bad", "Error", "the broker answered INVALID_CONFIG about retention.ms"))
	testbed.Must(t, b.hasStatus("good", "Running", ""))
	if kafka.TopicInfo("bad") != nil || kafka.TopicInfo("good") == nil {
		t.Error("only the topic without a config must exist")
	}
}

func TestADeadBrokerIsDialledBySweepsAndNotByPodEvents(t *testing.T) {
	kafka := startBroker(t)
	b := inMemory(t, feed("feed", at(kafka.address()))...)
	podEventsDialNothing := func() {
		t.Helper()
		run := b.batch()
		for _, action := range []functions.Action{functions.Added, functions.Updated, functions.Deleted} {
			event := events.FromHint(source.Name, functions.Hint{Ref: functions.Pods.Ref(namespace, "main-0"), Action: action})
			testbed.Must(t, run.Run(t.Context(), func(q *dispatch.Queue) error { return knative.Deliver(t.Context(), event, q) }))
		}
		if len(run.Visited) != 1 || !run.Visited[applications.Ref(namespace, "feed")] {
			t.Errorf("pod events led to %v, and not just to the application", run.Visited)
		}
	}

	kafka.down.Store(true)
	b.sweep()
	testbed.Must(t, b.hasStatus("feed", "Error", "Topic feed cannot be created: the connection failed"))
	kafka.down.Store(false)
	podEventsDialNothing()
	if kafka.TopicInfo("feed") != nil {
		t.Error("a pod event created the topic")
	}

	b.sweep()
	testbed.Must(t, b.hasStatus("feed", "Running", ""))
	dials := kafka.dials.Load()
	podEventsDialNothing()
	if b.sweep(); kafka.TopicInfo("feed") == nil || kafka.dials.Load() != dials {
		t.Error("the topic must exist, and its broker then be left alone")
	}
}

// untiring takes the time limit off a function's effects, so whatever waited for one would wait for ever.
func untiring(t *testing.T, function functions.Function) functions.Function {
	declare := function.Declare
	function.Declare = func(settings config.Settings) (functions.Declaration, error) {
		declaration, err := declare(settings)
		for i, chore := range declaration.Chores {
			declaration.Chores[i].Decide = func(ctx context.Context, view functions.View, key functions.Ref) (functions.Plan, error) {
				plan, err := chore.Decide(ctx, view, key)
				for j, change := range plan.Changes {
					plan.Changes[j].Run = func(context.Context) error {
						for change.Run(t.Context()) != nil && t.Context().Err() == nil {
							t.Log("trying again:", change.Summary)
						}
						return t.Context().Err()
					}
				}
				return plan, err
			}
		}
		return declaration, err
	}
	return function
}

func TestASlowBrokerHoldsUpNoAnswerAndNoOtherApplication(t *testing.T) {
	l, slow, quick := startLive(t, untiring(t, cloudflowapp.Function())), startBroker(t), startBroker(t)
	var asked atomic.Bool
	released := make(chan struct{})
	release := sync.OnceFunc(func() { close(released) })
	defer release()
	slow.ControlKey(kmsg.CreateTopics.Int16(), func(kmsg.Request) (kmsg.Response, error, bool) {
		asked.Store(true)
		<-released
		return nil, nil, false
	})
	url, _ := l.Serve(t)
	deliver := func(kind functions.Kind, name string) {
		t.Helper()
		testbed.Must(t, source.Post(t.Context(), url, events.FromHint(source.Name, functions.Hint{Ref: kind.Ref(namespace, name), Action: functions.Updated})))
	}

	l.apply(append(feed("slow", at(slow.address())), feed("quick", at(quick.address()))...)...)
	deliver(applications, "slow")
	l.until("the slow broker to be asked", asked.Load)
	deliver(applications, "slow")
	l.awaitStatus("slow", "Pending", "Waiting for topic slow")
	deliver(applications, "quick")
	l.awaitStatus("quick", "Running", "")
	l.Sweep(t, url)

	release()
	l.awaitStatus("slow", "Running", "")
}
