package cloudflowapp_test

import (
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/command/preview"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

const unmanaged = `"managed": false`

func (b bed) expectRefusal(names, cause string) {
	b.Helper()
	testbed.Must(b, b.hasStatus("shop", "Error", cause))
	if message := b.status("shop").AppMessage; !strings.HasPrefix(message, names) || strings.Contains(message, private) {
		b.Errorf("the message must start with %q and quote no value: %s", names, message)
	}
}

func TestABadPodConfigIsNamedButNotQuoted(t *testing.T) {
	const volume = `"volumes": {"v": {"secret": {"name": "s"}}}, `
	mount := func(settings string) string {
		return podConfig(volume + `"containers": {"container": {"volume-mounts": {"v": {` + settings + `}}}}`)
	}
	for text, cause := range map[string]string{
		`key = hunter2`:                                          "save it as JSON",
		`"hunter2"`:                                              "where an object belongs",
		`{"pods": "hunter2"}`:                                    `unknown field "pods"`,
		podConfig(`"labels": "hunter2"`):                         `wrong type at "labels"`,
		podConfig(`"labels": {"a": "hunter2 "}`):                 `"labels.a"`,
		podConfig(`"annotations": {"a b": "hunter2"}`):           `"annotations.a b"`,
		podConfig(`"volumes": {"v": {}}`):                        `"volumes.v"`,
		podConfig(`"volumes": {"shop": {"pvc": {"name": "c"}}}`): "volumes have one name",
		podConfig(`"volumes": {"v": {"pvc": {"name": "c", "read-only": "hunter2"}}}`):                        `"volumes.v"`,
		podConfig(`"volumes": {"v": {"config-map": {"name": "c", "items": {"k": {"path": "../hunter2"}}}}}`): `"volumes.v"`,
		mount(`"mount-path": ""`):                                             `"volume-mounts.v.mount-path"`,
		mount(`"mount-path": "/v", "subPath": "/hunter2"`):                    `"volume-mounts.v.subPath"`,
		mount(`"mount-path": "/etc/cloudflow-runner-secret"`):                 "mounts have one path",
		container(`"volume-mounts": {"v": {"mount-path": "/hunter2"}}`):       "one of its volumes",
		container(`"env": [{"name": "A=hunter2"}]`):                           `"env[0].name"`,
		container(`"env": [{"name": "A", "value": ["hunter2"]}]`):             "wrong type at",
		container(`"ports": [{"container-port": "hunter2"}]`):                 `"ports[0].container-port"`,
		container(`"ports": [{"container-port": 1, "host-port": 65536}]`):     `"ports[0].host-port"`,
		container(`"ports": [{"container-port": 1, "protocol": "hunter2"}]`):  `"ports[0].protocol"`,
		container(`"ports": [{"container-port": 1, "host-ip": "hunter2"}]`):   `"ports[0].host-ip"`,
		container(`"ports": [{"container-port": 1, "name": "hunter2_"}]`):     `"ports[0].name"`,
		container(`"ports": [{"container-port": 1, "name": "prom-metrics"}]`): "ports have one name",
		container(`"resources": {"limits": {"cpu": "hunter2"}}`):              "resources.limits.cpu is not a quantity",
		container(`"resources": {"requests": {"memory": "1e999999999"}}`):     "resources.requests.memory is not a quantity",
		container(`"resources": {"limits": {"memory": "1Mi"}}`):               "resources.limits.memory is below the request",
	} {
		t.Run(cause, func(t *testing.T) {
			b := inMemory(t, application("shop", "akka"), secret("shop", "shop", topicConfig("shop", unmanaged), text))
			b.sweep()
			b.expectRefusal("Streamlet main: ", cause)
			if len(list[appsv1.Deployment](b, functions.Deployments)) > 0 {
				t.Error("a Deployment was made")
			}
		})
	}
}

// These run as a preview, which dials nothing even if one were let through.
func TestBadTopicSettingsAreNamedButNotQuoted(t *testing.T) {
	function, err := load(nil)
	testbed.Must(t, err)
	valid := at("kafka.invalid:9092")
	for settings, cause := range map[string]string{
		`"partitions": 3, "replicas": 1`:            "there is no Secret clusterfn/cloudflow-kafka-cluster-default",
		`"bootstrap.servers": "kafka.invalid:9092"`: "partitions and replicas must both be set",
		at("hunter2"):                                                     "bootstrap.servers must be HOST:PORT",
		valid + `, "managed": "hunter2"`:                                  "managed must be true or false",
		valid + `, "topic": {"name": "hunter2!"}`:                         "topic.name must be",
		valid + `, "topic": {"a b": "hunter2"}`:                           `"a b" under topic`,
		valid + `, "connection-config": {"security.protocol": "hunter2"}`: "security.protocol must be",
		valid + `, "connection-config": {"security.protocol": "SSL", "ssl.truststore.location": "/hunter2"}`:                         "ssl.truststore.location is not supported",
		valid + `, "connection-config": {"security.protocol": "SSL", "ssl.truststore.certificates": "hunter2"}`:                      "must hold PEM certificates",
		valid + `, "connection-config": {"security.protocol": "SASL_SSL", "sasl.mechanism": "hunter2"}`:                              "sasl.mechanism must be",
		valid + `, "connection-config": {"security.protocol": "SASL_SSL", "sasl": {"mechanism": "PLAIN", "jaas.config": "hunter2"}}`: "must give a username and a password",
	} {
		t.Run(cause, func(t *testing.T) {
			b := inMemory(t, feed("shop", settings)...)
			run, err := preview.New(function, b.client)
			testbed.Must(t, err)
			testbed.Must(t, run.Sweep(t.Context()))
			b.client = run.Cluster()
			b.expectRefusal("Topic shop: ", cause)
			if len(list[corev1.ConfigMap](b, functions.ConfigMaps)) > 0 {
				t.Error("the topic was recorded")
			}
		})
	}
}

func TestABadSpecNamesItsStreamlet(t *testing.T) {
	for fields, cause := range map[string]string{
		`replicas: -1`:                      "replicas is -1",
		`replicas: 4294967297`:              "replicas is 4294967297",
		`endpoint: {container_port: 65536}`: "endpoint.container_port is 65536",
	} {
		t.Run(cause, func(t *testing.T) {
			b := inMemory(t, strings.Replace(application("shop", "akka"), "class_name:", fields+", class_name:", 1), secret("shop", "shop", topicConfig("shop", unmanaged), ""))
			b.sweep()
			b.expectRefusal("Streamlet main: ", cause)
		})
	}
}
