package sandbox

import (
	"context"
	"crypto/rand"
	"errors"
	"net"
	"os"
	"path/filepath"
	"syscall"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/cert"
	"k8s.io/client-go/util/keyutil"
)

const (
	loopback = "127.0.0.1"
	// etcd has no authentication here, so it listens on sockets in the sandbox's private folder.
	// It wants even their names in the form host:port.
	etcdClients = "unix://etcd-clients:0"
	etcdPeers   = "unix://etcd-peers:0"
)

func (c *Cluster) startEtcd() (err error) {
	c.etcd, err = c.run("etcd", "--data-dir=etcd", "--unsafe-no-fsync",
		"--heartbeat-interval=10", "--election-timeout=100", // Its only member must still win an election before it serves.
		"--listen-client-urls="+etcdClients, "--advertise-client-urls="+etcdClients, "--listen-peer-urls="+etcdPeers)
	return err
}

// writeCredentials saves the API server's keys, and returns a connection as its administrator.
func (c *Cluster) writeCredentials() (*rest.Config, error) {
	certificate, key, err := cert.GenerateSelfSignedCertKey(loopback, nil, []string{"localhost"})
	if err != nil {
		return nil, err
	}
	accountsKey, err := keyutil.MakeEllipticPrivateKeyPEM()
	if err != nil {
		return nil, err
	}
	token := rand.Text()
	write := func(name string, content []byte) error {
		return os.WriteFile(filepath.Join(c.Folder, name), content, 0o600)
	}
	return &rest.Config{
			Host:            "https://" + net.JoinHostPort(loopback, c.port),
			BearerToken:     token,
			TLSClientConfig: rest.TLSClientConfig{CAData: certificate},
			QPS:             -1,
			WarningHandler:  rest.NoWarnings{},
		}, errors.Join(
			write("serving.crt", certificate),
			write("serving.key", key),
			write("accounts.key", accountsKey),
			write("tokens.csv", []byte(token+",admin,,system:masters\n")),
		)
}

func (c *Cluster) startAPIServer() (err error) {
	// These admission plugins depend on a controller that does not run here.
	disabled := "TaintNodesByCondition"
	if !c.living {
		disabled += ",ServiceAccount"
	}
	c.apiServer, err = c.run("kube-apiserver",
		"--etcd-servers="+etcdClients,
		"--bind-address="+loopback, "--advertise-address="+loopback, "--secure-port="+c.port, "--endpoint-reconciler-type=none",
		"--tls-cert-file=serving.crt", "--tls-private-key-file=serving.key",
		"--token-auth-file=tokens.csv", "--authorization-mode=RBAC",
		"--service-account-issuer="+c.Admin.Host, "--service-account-key-file=accounts.key", "--service-account-signing-key-file=accounts.key",
		"--service-cluster-ip-range=10.0.0.0/16", "--allow-privileged",
		"--shutdown-watch-termination-grace-period=1s",
		"--enable-admission-plugins=OwnerReferencesPermissionEnforcement", // OpenShift enables it, so roles must satisfy it.
		"--disable-admission-plugins="+disabled)
	if err != nil {
		return err
	}
	return awaitReady(c.lifetime, c.serves, c.etcd, c.apiServer)
}

// serves reports whether the API server is ready, and has made the namespace default, which it does a moment later.
func (c *Cluster) serves(ctx context.Context) bool {
	for _, path := range []string{"/readyz", "/api/v1/namespaces/default"} {
		if c.Discovery.RESTClient().Get().AbsPath(path).MaxRetries(0).Do(ctx).Error() != nil {
			return false
		}
	}
	return true
}

// RestartAPIServer stops the API server, calls meanwhile, and starts it again on the same port and data.
func (c *Cluster) RestartAPIServer(meanwhile func()) error {
	if err := c.apiServer.Signal(syscall.SIGTERM); err != nil {
		return err
	}
	<-c.apiServer.alive.Done()
	meanwhile()
	return c.startAPIServer()
}

// reservePort returns a free port for another program to listen on. It leaves a closed connection there: for the
// minute that this lingers, the kernel gives the port only to a listener that asks for it by number.
func reservePort(ctx context.Context) (string, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort(loopback, "0"))
	if err != nil {
		return "", err
	}
	defer listener.Close()
	client, err := new(net.Dialer).DialContext(ctx, "tcp", listener.Addr().String())
	if err != nil {
		return "", err
	}
	defer client.Close()
	server, err := listener.Accept()
	if err != nil {
		return "", err
	}
	_, port, err := net.SplitHostPort(listener.Addr().String())
	return port, errors.Join(err, server.Close())
}
