// Package sandbox runs a real etcd and kube-apiserver on loopback. A "living" sandbox also has
// the scheduler, the controller-manager and a stand-in kubelet.
package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/clusterfn/clusterfn/internal/control/kube"
)

// Cluster is a running control plane.
type Cluster struct {
	// Admin, Client, Typed and the file Kubeconfig all connect as cluster-admin.
	Admin      *rest.Config
	Client     *kube.REST
	Typed      *kubernetes.Clientset
	Kubeconfig string
	// Folder is for scratch files, and is deleted at Stop.
	Folder string

	environment *envtest.Environment
	metadata    metadata.Interface
	living      bool
	// Stop cancels lifetime with end, and then waits for the goroutines in running.
	lifetime context.Context
	end      context.CancelFunc
	running  sync.WaitGroup
}

var quiet sync.Once

// Program returns the path of etcd or of a Kubernetes program: in KUBEBUILDER_ASSETS,
// else where the Makefile of an enclosing checkout has put it.
func Program(name string) (string, error) {
	// setup-envtest installs none of these, so KUBEBUILDER_ASSETS may lack them.
	optional := name == "kube-scheduler" || name == "kube-controller-manager" || name == "prometheus"
	if assets := os.Getenv("KUBEBUILDER_ASSETS"); assets != "" {
		if _, err := os.Stat(filepath.Join(assets, name)); err == nil {
			return filepath.Join(assets, name), nil
		} else if !optional {
			return "", fmt.Errorf("KUBEBUILDER_ASSETS must name a folder with etcd, kube-apiserver and kubectl: %w", err)
		}
	}
	folder, err := os.Getwd()
	for ; err == nil && folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		for _, place := range []string{"kube", "bin"} {
			program := filepath.Join(folder, ".tools", place, name)
			if _, err := os.Stat(program); err == nil {
				return program, nil
			}
		}
	}
	return "", fmt.Errorf("cannot find %s: set KUBEBUILDER_ASSETS to a folder that has it, with etcd, kube-apiserver and kubectl, "+
		"or run make control-plane in a clusterfn checkout", name)
}

// Start starts a control plane with no controllers. The caller must Stop it.
func Start() (*Cluster, error) { return start(false) }

func start(living bool) (_ *Cluster, err error) {
	quiet.Do(func() { log.SetLogger(logr.Discard()) })
	etcd, server := &envtest.Etcd{}, &envtest.APIServer{}
	if server.Path, err = Program("kube-apiserver"); err != nil {
		return nil, err
	}
	if etcd.Path, err = Program("etcd"); err != nil {
		return nil, err
	}
	// These admission plugins depend on a controller that does not run here.
	disabled := []string{"TaintNodesByCondition"}
	if !living {
		disabled = append(disabled, "ServiceAccount")
	}
	server.Configure().
		Set("advertise-address", "127.0.0.1").Set("endpoint-reconciler-type", "none").
		Set("service-cluster-ip-range", "10.0.0.0/16").
		Set("shutdown-watch-termination-grace-period", "1s").
		Set("enable-admission-plugins", "OwnerReferencesPermissionEnforcement"). // OpenShift enables it, so roles must satisfy it.
		Set("disable-admission-plugins", disabled...)

	c := &Cluster{living: living, environment: &envtest.Environment{
		ControlPlane: envtest.ControlPlane{Etcd: etcd, APIServer: server}, UseExistingCluster: new(false),
		BinaryAssetsDirectory: filepath.Dir(server.Path), ControlPlaneStartTimeout: 2 * time.Minute,
	}}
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
	// envtest deletes its own certificate folder when the API server stops, which would break RestartAPIServer.
	c.environment.ControlPlane.APIServer.CertDir = c.Folder
	if c.Admin, err = c.environment.Start(); err != nil {
		return err
	}
	c.Admin.QPS, c.Admin.WarningHandler = -1, rest.NoWarnings{}
	if c.Client, err = kube.Connect(c.Admin, 32); err != nil {
		return err
	}
	if c.Typed, err = kubernetes.NewForConfig(c.Admin); err != nil {
		return err
	}
	if c.metadata, err = metadata.NewForConfig(c.Admin); err != nil {
		return err
	}
	c.Kubeconfig, err = c.WriteKubeconfig(c.Admin)
	return err
}

// RestartAPIServer stops the API server, calls meanwhile, and starts it again on the same port and data.
func (c *Cluster) RestartAPIServer(meanwhile func()) error {
	server := c.environment.ControlPlane.APIServer
	if err := server.Stop(); err != nil {
		return err
	}
	meanwhile()
	return server.Start()
}

// Stop ends every program and removes its files.
func (c *Cluster) Stop() error {
	c.end()
	c.running.Wait()
	return errors.Join(c.environment.Stop(), os.RemoveAll(c.Folder))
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
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{name: {Token: connection.BearerToken, ClientCertificateData: connection.CertData, ClientKeyData: connection.KeyData}},
		Contexts:       map[string]*clientcmdapi.Context{name: {Cluster: name, AuthInfo: name}},
		CurrentContext: name,
	}, file.Name()))
}
