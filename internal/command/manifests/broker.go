package manifests

import (
	"errors"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
)

// BrokerConfig is a Broker's spec.config.
type BrokerConfig struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Namespace  string `json:"namespace"`
	Name       string `json:"name"`
}

// brokerClass is what a class needs of its spec.config. Knative's default is the ConfigMap of its own
// channel-based class, with which any of these would never become ready.
type brokerClass struct {
	apiVersion, kind string
	// shipped is the config that the class installs, if it has one.
	shipped string
	// local says that the config must be in the Broker's namespace.
	local bool
}

var brokerClasses = map[string]brokerClass{
	"Kafka":           {apiVersion: "v1", kind: "ConfigMap", shipped: "knative-eventing/kafka-broker-config"},
	"KafkaNamespaced": {apiVersion: "v1", kind: "ConfigMap", local: true},
	"RabbitMQBroker":  {apiVersion: "eventing.knative.dev/v1alpha1", kind: "RabbitmqBrokerConfig"},
}

// brokerConfig returns the spec.config of the Brokers that are made, or nil to leave it to the cluster's defaults.
func (o Options) brokerConfig() (*BrokerConfig, error) {
	if o.Broker != "" && o.BrokerClass+o.BrokerConfig != "" {
		return nil, errors.New("an existing Broker has its class and config already: give the Broker or those, not both")
	}
	class, known := brokerClasses[o.BrokerClass]
	reference := o.BrokerConfig
	switch {
	case !known && reference == "":
		return nil, nil
	case !known:
		class = brokerClass{apiVersion: "v1", kind: "ConfigMap"}
	case reference == "" && class.shipped == "":
		return nil, fmt.Errorf("a Broker of the class %s needs a %s: name yours with --broker-config [NAMESPACE/]NAME, or make the Broker yourself and give --broker",
			o.BrokerClass, class.kind)
	case reference == "":
		reference = class.shipped
	}
	config := &BrokerConfig{APIVersion: class.apiVersion, Kind: class.kind, Namespace: o.Namespace, Name: reference}
	if namespace, name, qualified := strings.Cut(reference, "/"); qualified {
		config.Namespace, config.Name = namespace, name
	}
	if len(validation.IsDNS1123Label(config.Namespace))+len(validation.IsDNS1123Subdomain(config.Name)) > 0 {
		return nil, fmt.Errorf("the Broker's config %q: write it as NAME or NAMESPACE/NAME", reference)
	}
	if class.local && config.Namespace != o.Namespace {
		return nil, fmt.Errorf("a Broker of the class %s reads its %s from its own namespace: copy %s to %s", o.BrokerClass, class.kind, reference, o.Namespace)
	}
	return config, nil
}
