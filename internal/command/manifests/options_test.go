package manifests

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
)

func TestAPingsTimeFollowsTheNameAndThePeriod(t *testing.T) {
	for _, c := range []struct {
		name   string
		period time.Duration
		want   string
	}{
		{"annotate-pv", 10 * time.Minute, "55 7-59/10 * * * *"},
		{"node-maintenance", 10 * time.Minute, "19 6-59/10 * * * *"},
		{"annotate-pv", time.Minute, "55 0-59/1 * * * *"},
		{"annotate-pv", 6 * time.Hour, "55 37 2-23/6 * * *"},
		{"annotate-pv", 90 * time.Second, ""},
		{"annotate-pv", 7 * time.Minute, ""},
		{"annotate-pv", 90 * time.Minute, ""},
		{"annotate-pv", 48 * time.Hour, ""},
	} {
		got, err := PingSchedule(loaded.Alone(&loaded.Function{Function: functions.Function{Name: c.name}, HostSettings: loaded.HostSettings{SweepPeriod: c.period}}))
		if got != c.want || (err != nil) != (c.want == "") {
			t.Errorf("%s every %s: got %q and %v, want %q", c.name, c.period, got, err, c.want)
		}
	}
}

func TestABrokerClassGetsItsConfigOrARefusal(t *testing.T) {
	type choice struct{ Broker, BrokerClass, BrokerConfig string }
	for c, want := range map[choice]string{
		{}:                                    "<nil>",
		{BrokerClass: "MTChannelBasedBroker"}: "<nil>",
		{BrokerConfig: "channels"}:            "{v1 ConfigMap ops channels}",
		{BrokerClass: "Kafka"}:                "{v1 ConfigMap knative-eventing kafka-broker-config}",
		{BrokerClass: "Kafka", BrokerConfig: "kafka/mine"}:           "{v1 ConfigMap kafka mine}",
		{BrokerClass: "KafkaNamespaced"}:                             "needs a ConfigMap",
		{BrokerClass: "KafkaNamespaced", BrokerConfig: "kafka/mine"}: "copy kafka/mine to ops",
		{BrokerClass: "RabbitMQBroker"}:                              "needs a RabbitmqBrokerConfig",
		{BrokerClass: "RabbitMQBroker", BrokerConfig: "mine"}:        "{eventing.knative.dev/v1alpha1 RabbitmqBrokerConfig ops mine}",
		{BrokerConfig: "a/b/c"}:                                      "write it as NAME or NAMESPACE/NAME",
		{Broker: "existing", BrokerConfig: "mine"}:                   "not both",
	} {
		config, err := Options{Namespace: "ops", Broker: c.Broker, BrokerClass: c.BrokerClass, BrokerConfig: c.BrokerConfig}.brokerConfig()
		got := fmt.Sprint(config)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%+v: got %s, want %s", c, got, want)
		}
	}
}
