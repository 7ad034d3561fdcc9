package cloudflowapp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/cloudflowapp/internal/conf"
	"github.com/clusterfn/clusterfn/functions/cloudflowapp/internal/kafka"
	"github.com/clusterfn/clusterfn/functions/cloudflowapp/internal/v1alpha1"
)

const (
	// configKey is the data key of the settings, in both a streamlet's Secret and a Kafka cluster's.
	configKey  = "secret.conf"
	serversKey = "bootstrap.servers"
)

// topic is a managed topic of one application. If flaw or awaited is set, only id is valid besides.
type topic struct {
	id   string
	flaw error
	// awaited is what the settings still depend on, worded to follow "waiting for".
	awaited string

	kafka.Topic
	servers    string
	connection kafka.Connection
}

// topicUse is one port that names a topic.
type topicUse struct {
	streamlet v1alpha1.Deployment
	port      v1alpha1.PortMapping
}

// topicReader finds the settings of an application's topics. It parses each Secret once.
type topicReader struct {
	view    functions.View
	home    string
	secrets map[string]*corev1.Secret
	ports   map[string]map[string]conf.Flat
	// flaws holds, by Secret, why it cannot be parsed.
	flaws    map[string]error
	clusters map[string]*corev1.Secret
}

// topicsOf returns the application's managed topics, sorted by id. It fails only if an API read does; bad
// settings go in the topic's flaw.
func (s settings) topicsOf(ctx context.Context, view functions.View, app *application, secrets map[string]*corev1.Secret) ([]*topic, error) {
	uses := map[string][]topicUse{}
	for _, streamlet := range app.Spec.Deployments {
		for _, name := range sortedKeys(streamlet.PortMappings) {
			port := streamlet.PortMappings[name]
			uses[port.ID] = append(uses[port.ID], topicUse{streamlet, port})
		}
	}
	r := topicReader{view, s.home, secrets, map[string]map[string]conf.Flat{}, map[string]error{}, map[string]*corev1.Secret{}}
	var topics []*topic
	for _, id := range sortedKeys(uses) {
		t, err := r.read(ctx, id, uses[id])
		if err != nil {
			return nil, err
		}
		if t != nil {
			topics = append(topics, t)
		}
	}
	return topics, nil
}

// read returns nil for a topic that is not to be created.
func (r topicReader) read(ctx context.Context, id string, uses []topicUse) (*topic, error) {
	t := &topic{id: id}
	var first *topicUse
	var blueprint, own conf.Flat
	for _, use := range uses {
		var inSpec conf.Flat
		if err := conf.Decode(use.port.Config.Raw, &inSpec); err != nil {
			t.flaw = cmp.Or(t.flaw, fmt.Errorf("its config in the spec %w", err))
		}
		inSecret, err := r.portConfig(use.streamlet.SecretName, id)
		if unmanaged(inSpec) || unmanaged(inSecret) {
			return nil, nil
		}
		// The first streamlet that uses the topic gives its settings. Skip an akka streamlet that names no
		// Secret: it is refused, and must not cause the topic to be created with the Kafka cluster's defaults.
		if first == nil && (use.streamlet.SecretName != "" || use.streamlet.Runtime != akka) {
			first, blueprint, own, t.flaw = &use, inSpec, inSecret, cmp.Or(t.flaw, err)
		}
	}
	if first == nil {
		return nil, nil
	}
	source := first.streamlet.SecretName
	if t.awaited = r.awaited(source, id); !t.known() {
		return t, nil
	}

	// The address and the credentials come from one Secret, so an application cannot have a
	// cluster's credentials sent to a broker of its choice.
	reach := own
	if own[serversKey] == "" {
		name := clusterSecretPrefix + cmp.Or(first.port.Cluster, "default")
		secret, err := r.clusterSecret(ctx, name)
		if err != nil {
			return nil, err
		}
		source = r.home + "/" + name
		if reach, t.flaw = clusterConfig(source, secret); !t.known() {
			return t, nil
		}
	}
	if err := t.settle(reach, merged(reach, blueprint, own)); err != nil {
		t.flaw = fmt.Errorf("with the settings from Secret %s, %w", source, err)
	}
	return t, nil
}

// awaited returns what a topic's settings wait for, or "". kubectl cloudflow writes the application before its
// Secrets, and lists every port in each Secret. So a Secret that it wrote and that lacks this topic is left
// from an earlier deploy, and is about to be updated.
func (r topicReader) awaited(secretName, id string) string {
	secret, ports := r.secrets[secretName], r.ports[secretName]
	if _, named := ports[id]; named || secretName == "" {
		return ""
	}
	switch {
	case secret == nil:
		return "Secret " + secretName
	case secret.Labels[writtenAtLabel] != "" && len(ports) > 0:
		return fmt.Sprintf("Secret %s to name topic %s", secretName, id)
	}
	return ""
}

func unmanaged(config conf.Flat) bool {
	managed, ok := conf.Text(config["managed"]).Bool(true)
	return ok && !managed
}

// portConfig returns what a streamlet's Secret, if it exists, says of a topic.
func (r topicReader) portConfig(secretName, id string) (conf.Flat, error) {
	if r.ports[secretName] == nil && r.flaws[secretName] == nil && r.secrets[secretName] != nil {
		var whole struct {
			Cloudflow struct {
				Runner struct {
					Streamlet struct {
						Context struct {
							Ports map[string]struct {
								ID     conf.Text `json:"id"`
								Config conf.Flat `json:"config"`
							} `json:"port_mappings"`
						} `json:"context"`
					} `json:"streamlet"`
				} `json:"runner"`
			} `json:"cloudflow"`
		}
		if err := conf.Decode(r.secrets[secretName].Data[configKey], &whole); err != nil {
			r.flaws[secretName] = fmt.Errorf("%s in Secret %s %w", configKey, secretName, err)
			return nil, r.flaws[secretName]
		}
		byID, ports := map[string]conf.Flat{}, whole.Cloudflow.Runner.Streamlet.Context.Ports
		for _, name := range sortedKeys(ports) {
			if port := ports[name]; byID[string(port.ID)] == nil || unmanaged(port.Config) {
				byID[string(port.ID)] = port.Config
			}
		}
		r.ports[secretName] = byID
	}
	return r.ports[secretName][id], r.flaws[secretName]
}

func (r topicReader) clusterSecret(ctx context.Context, name string) (secret *corev1.Secret, err error) {
	secret, known := r.clusters[name]
	if !known {
		secret, err = functions.Get[corev1.Secret](ctx, r.view, functions.Secrets.Ref(r.home, name))
		r.clusters[name] = secret
	}
	return secret, err
}

func clusterConfig(name string, secret *corev1.Secret) (config conf.Flat, _ error) {
	if secret == nil {
		return nil, fmt.Errorf("its streamlet's Secret gives no %s, and there is no Secret %s; create that one", serversKey, name)
	}
	if err := conf.Decode(secret.Data[configKey], &config); err != nil {
		return nil, fmt.Errorf("%s in Secret %s %w", configKey, name, err)
	}
	return config, nil
}

var topicName = regexp.MustCompile(`^[A-Za-z0-9._-]{1,249}$`)

// settle validates and fills in the topic. reach gives the brokers' address and the login, and shape the
// topic's own settings.
func (t *topic) settle(reach, shape conf.Flat) (err error) {
	t.servers, t.Configs = reach[serversKey], shape.Under("topic")
	t.Name = cmp.Or(t.Configs["name"], t.id)
	delete(t.Configs, "name")
	partitions, partitionsErr := strconv.ParseInt(shape["partitions"], 10, 32)
	replicas, replicasErr := strconv.ParseInt(shape["replicas"], 10, 16)
	t.Partitions, t.Replicas = int32(partitions), int16(replicas)
	switch {
	case partitionsErr != nil || replicasErr != nil:
		return errors.New("partitions and replicas must both be set, as whole numbers")
	case !topicName.MatchString(t.Name):
		return errors.New("topic.name must be up to 249 letters, digits, '.', '_' and '-'")
	}
	if _, ok := conf.Text(shape["managed"]).Bool(true); !ok {
		return errors.New("managed must be true or false")
	}
	for _, key := range sortedKeys(t.Configs) {
		if len(validation.IsConfigMapKey(key)) > 0 {
			return fmt.Errorf("%q under topic must be the name of a topic config", key)
		}
	}
	t.connection, err = kafka.NewConnection(t.servers, reach.Under("connection-config"))
	return err
}

func (t *topic) known() bool { return t.flaw == nil && t.awaited == "" }

// data is what the topic's ConfigMap holds. It has no credentials.
func (t *topic) data() map[string]string {
	return merged(t.Configs, map[string]string{
		"id": t.id, "name": t.Name, "partitions": fmt.Sprint(t.Partitions), "replicationFactor": fmt.Sprint(t.Replicas), serversKey: t.servers,
	})
}
