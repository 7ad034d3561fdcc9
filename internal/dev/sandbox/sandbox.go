// Package sandbox runs a real etcd and kube-apiserver on loopback. A "living" sandbox also has
// the scheduler, the controller-manager and a stand-in kubelet.
//
// It starts the programs itself. controller-runtime's envtest would link all of client-go into the command line, and
// panics as the process starts if it finds no folder to write to.
package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"

	"k8s.io/client-go/discovery"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"github.com/clusterfn/clusterfn/internal/control/kube"
)

// Cluster is a running control plane.
type Cluster struct {
	// Admin, Client, Discovery and the file Kubeconfig all connect as cluster-admin.
	Admin      *rest.Config
	Client     *kube.REST
	Discovery  *discovery.DiscoveryClient
	Kubeconfig string
	// Folder is for scratch files, and is deleted at Stop.
	Folder string

	metadata        metadata.Interface
	living          bool
	port            string
	etcd, apiServer *process
	// Stop cancels lifetime with end, and then waits for the goroutines in running.
	lifetime context.Context
	end      context.CancelFunc
	running  sync.WaitGroup
}

// Start starts a control plane with no controllers. The caller must Stop it.
func Start() (*Cluster, error) { return start(false) }

func start(living bool) (*Cluster, error) {
	c := &Cluster{living: living}
	c.lifetime, c.end = context.WithCancel(context.Background())
	if err := c.start(); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot start the sandbox: %w", err), c.Stop())
	}
	return c, nil
}

func (c *Cluster) start() (err error) {
	if c.Folder, err = os.MkdirTemp("", "clusterfn-sandbox-"); err != nil {
		return err
	}
	if err := c.startEtcd(); err != nil {
		return err
	}
	if c.port, err = reservePort(c.lifetime); err != nil {
		return err
	}
	if c.Admin, err = c.writeCredentials(); err != nil {
		return err
	}
	if err := c.connect(); err != nil {
		return err
	}
	return c.startAPIServer()
}

func (c *Cluster) connect() (err error) {
	if c.Client, err = kube.Connect(c.Admin, 32); err != nil {
		return err
	}
	if c.Discovery, err = discovery.NewDiscoveryClientForConfig(c.Admin); err != nil {
		return err
	}
	if c.metadata, err = metadata.NewForConfig(c.Admin); err != nil {
		return err
	}
	c.Kubeconfig, err = c.WriteKubeconfig(c.Admin)
	return err
}

// core starts a request to the core API group, for the subresources that Client lacks.
func (c *Cluster) core(method string, body []byte) *rest.Request {
	return c.Discovery.RESTClient().Verb(method).AbsPath("/api/v1").SetHeader("Content-Type", "application/json").Body(body)
}

// Stop kills every program and removes its files.
func (c *Cluster) Stop() error {
	c.end()
	c.running.Wait()
	return os.RemoveAll(c.Folder)
}

// WriteKubeconfig saves a connection as a kubeconfig with the context "sandbox", and returns its path.
func (c *Cluster) WriteKubeconfig(connection *rest.Config) (string, error) {
	file, err := os.CreateTemp(c.Folder, "kubeconfig-")
	if err != nil {
		return "", err
	}
	const name = "sandbox"
	return file.Name(), errors.Join(file.Close(), clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{name: {Server: connection.Host, CertificateAuthorityData: connection.CAData}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{name: {Token: connection.BearerToken}},
		Contexts:       map[string]*clientcmdapi.Context{name: {Cluster: name, AuthInfo: name}},
		CurrentContext: name,
	}, file.Name()))
}
