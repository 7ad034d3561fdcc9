package kafka

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"regexp"
	"strconv"
	"strings"

	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/sasl"
	"github.com/twmb/franz-go/pkg/sasl/plain"
	"github.com/twmb/franz-go/pkg/sasl/scram"
)

// Connection holds the client options for a Kafka cluster. Creating one opens no network connection.
type Connection struct{ options []kgo.Opt }

// NewConnection reads bootstrap.servers, and the Java client's properties for security.
func NewConnection(servers string, properties map[string]string) (Connection, error) {
	seeds, err := seedsOf(servers)
	if err != nil {
		return Connection{}, err
	}
	c := Connection{[]kgo.Opt{kgo.SeedBrokers(seeds...)}}
	protocol := strings.ToUpper(cmp.Or(properties["security.protocol"], "PLAINTEXT"))
	transport, authenticated := strings.CutPrefix(protocol, "SASL_")
	switch transport {
	case "PLAINTEXT":
	case "SSL":
		config, err := tlsOf(properties)
		if err != nil {
			return Connection{}, err
		}
		c.options = append(c.options, kgo.DialTLSConfig(config))
	default:
		return Connection{}, errors.New("security.protocol must be PLAINTEXT, SSL, SASL_PLAINTEXT or SASL_SSL")
	}
	if authenticated {
		mechanism, err := mechanismOf(properties)
		if err != nil {
			return Connection{}, err
		}
		c.options = append(c.options, kgo.SASL(mechanism))
	}
	return c, nil
}

// maxSeeds bounds the addresses in bootstrap.servers. A client discovers the other brokers from any one.
const maxSeeds = 100

func seedsOf(servers string) (seeds []string, _ error) {
	for server := range strings.SplitSeq(servers, ",") {
		// Java's client lets an address start with the name of a listener.
		if _, address, found := strings.Cut(server, "://"); found {
			server = address
		}
		if server = strings.TrimSpace(server); server == "" {
			continue
		}
		host, port, _ := net.SplitHostPort(server)
		if _, err := strconv.ParseUint(port, 10, 16); err != nil || host == "" {
			seeds = nil
			break
		}
		if seeds = append(seeds, server); len(seeds) > maxSeeds {
			return nil, fmt.Errorf("bootstrap.servers must have at most %d addresses", maxSeeds)
		}
	}
	if seeds == nil {
		return nil, errors.New("bootstrap.servers must be HOST:PORT, or several with commas between")
	}
	return seeds, nil
}

func tlsOf(properties map[string]string) (*tls.Config, error) {
	for _, key := range []string{"ssl.truststore.location", "ssl.keystore.location", "ssl.keystore.key"} {
		if properties[key] != "" {
			return nil, fmt.Errorf("%s is not supported; give the CA as PEM in ssl.truststore.certificates and log in with SASL, "+
				"or create the topic yourself and set managed to false", key)
		}
	}
	config := &tls.Config{MinVersion: tls.VersionTLS12}
	if authorities := properties["ssl.truststore.certificates"]; authorities != "" {
		if config.RootCAs = x509.NewCertPool(); !config.RootCAs.AppendCertsFromPEM([]byte(authorities)) {
			return nil, errors.New("ssl.truststore.certificates must hold PEM certificates, with their line breaks")
		}
	}
	return config, nil
}

var (
	jaasOption = regexp.MustCompile(`([\w.]+)\s*=\s*(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|([^\s;]+))`)
	jaasEscape = regexp.MustCompile(`\\(.)`)
)

func mechanismOf(properties map[string]string) (sasl.Mechanism, error) {
	login := map[string]string{}
	for _, option := range jaasOption.FindAllStringSubmatch(properties["sasl.jaas.config"], -1) {
		login[option[1]] = jaasEscape.ReplaceAllString(option[2]+option[3], "$1") + option[4]
	}
	user, password := login["username"], login["password"]
	var mechanism sasl.Mechanism
	switch strings.ToUpper(properties["sasl.mechanism"]) {
	case "PLAIN":
		mechanism = plain.Auth{User: user, Pass: password}.AsMechanism()
	case "SCRAM-SHA-256":
		mechanism = scram.Auth{User: user, Pass: password}.AsSha256Mechanism()
	case "SCRAM-SHA-512":
		mechanism = scram.Auth{User: user, Pass: password}.AsSha512Mechanism()
	default:
		return nil, errors.New("sasl.mechanism must be PLAIN, SCRAM-SHA-256 or SCRAM-SHA-512")
	}
	if user == "" || password == "" {
		return nil, errors.New("sasl.jaas.config must give a username and a password")
	}
	return mechanism, nil
}
