// Package kafka creates topics. All its inputs come from Secrets, so its errors repeat none of
// them, nor any text of a broker's, which may quote them.
package kafka

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"maps"
	"net"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
)

const (
	// attemptLimit times an attempt out before the host's ten-second limit on an effect does.
	attemptLimit = 8 * time.Second
	// retries cover a Kafka controller that has just moved to another broker. The caller retries longer
	// outages.
	retries = 2
	// maxResponseBytes limits memory use if the address is not a Kafka broker, and its first bytes read as a
	// huge length.
	maxResponseBytes = 4 << 20
)

// Topic is what to create.
type Topic struct {
	Name       string
	Partitions int32
	Replicas   int16
	Configs    map[string]string
}

// Ensure creates the topic. One that exists is a success, and is left as it is.
func (c Connection) Ensure(ctx context.Context, topic Topic) error {
	ctx, cancel := context.WithTimeout(ctx, attemptLimit)
	defer cancel()
	client, err := kgo.NewClient(append(slices.Clone(c.options), kgo.WithContext(ctx), kgo.ClientID("cloudflow-app"), kgo.RequestRetries(retries),
		kgo.DisableClientMetrics(), kgo.FetchMaxBytes(maxResponseBytes), kgo.BrokerMaxReadBytes(maxResponseBytes))...)
	if err != nil {
		return errors.New("the connection settings are not usable")
	}
	defer client.Close()
	admin := kadm.NewClient(client)

	configs := map[string]*string{}
	for key, value := range topic.Configs {
		configs[key] = &value
	}
	response, err := admin.CreateTopic(ctx, topic.Partitions, topic.Replicas, configs, topic.Name)
	if err == nil || errors.Is(err, kerr.TopicAlreadyExists) {
		return nil
	}
	// A broker checks authorization before existence, so it can refuse to create a topic that already exists.
	if response.Err != nil {
		if existing, _ := admin.ListTopics(ctx, topic.Name); existing.Has(topic.Name) && existing[topic.Name].Err == nil {
			return nil
		}
	}
	if ctx.Err() != nil {
		err = context.DeadlineExceeded
	}
	return errors.New(cause(err) + blamedConfigs(topic, response.ErrMessage))
}

func cause(err error) string {
	if refusal, ok := errors.AsType[*kerr.Error](err); ok {
		return "the broker answered " + refusal.Message
	}
	if _, ok := errors.AsType[*net.DNSError](err); ok {
		return "a broker's host name does not resolve"
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return "the broker's certificate is not trusted for its name"
	}
	if slow, ok := errors.AsType[net.Error](err); ok && slow.Timeout() {
		return fmt.Sprintf("no broker answered within %s", attemptLimit)
	}
	if errors.Is(err, syscall.ECONNREFUSED) {
		return "the broker refused the connection"
	}
	return "the connection failed, perhaps for a wrong security.protocol or login"
}

// blamedConfigs names those of the topic's configs that a broker's message mentions.
func blamedConfigs(topic Topic, message string) string {
	keys := slices.DeleteFunc(slices.Sorted(maps.Keys(topic.Configs)), func(key string) bool { return !strings.Contains(message, key) })
	if len(keys) == 0 {
		return ""
	}
	return " about " + strings.Join(keys, ", ")
}
