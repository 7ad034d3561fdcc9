package sandbox

import (
	"context"
	"errors"
	"fmt"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

// controllers are the kube-controller-manager's controllers that work without a cloud provider,
// a pod network or node heartbeats.
var controllers = []string{
	"deployment", "replicaset", "statefulset", "daemonset", "job", "disruption",
	"garbagecollector", "podgc", "namespace", "serviceaccount", "resourcequota", "endpointslice",
	"persistentvolume-binder", "persistentvolume-expander", "attachdetach", "pv-protection", "pvc-protection",
}

// StartLiving is Start with the real scheduler and controller-manager, and a stand-in kubelet for
// every Node. The CRDs are applied first, since the garbage collector takes 30 s to notice a later one.
func StartLiving(ctx context.Context, crds ...*objects.Tree) (*Cluster, error) {
	c, err := start(true)
	if err != nil {
		return nil, err
	}
	if err = c.Apply(ctx, crds...); err == nil {
		err = c.enliven(ctx)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot start the sandbox's controllers: %w", err), c.Stop())
	}
	return c, nil
}

func (c *Cluster) enliven(ctx context.Context) error {
	flags := []string{"--kubeconfig=" + c.Kubeconfig, "--leader-elect=false", "--secure-port=0", "--kube-api-qps=500", "--kube-api-burst=500"}
	scheduler, err := c.run("kube-scheduler", flags...)
	if err != nil {
		return err
	}
	manager, err := c.run("kube-controller-manager", append(flags, "--controllers="+strings.Join(controllers, ","), "--flex-volume-plugin-dir=flex")...)
	if err != nil {
		return err
	}
	if err := c.runKubelet(); err != nil {
		return err
	}
	return c.awaitDefaultAccount(ctx, metav1.NamespaceDefault, scheduler, manager)
}

// awaitDefaultAccount waits for the ServiceAccount "default". Until it exists, admission refuses pods in the namespace.
func (c *Cluster) awaitDefaultAccount(ctx context.Context, namespace string, programs ...*process) error {
	return awaitReady(ctx, func(ctx context.Context) bool {
		account, _ := c.Client.Get(ctx, functions.ServiceAccounts.Ref(namespace, "default"))
		return account != nil
	}, programs...)
}

// AddNodes registers Ready nodes with enough capacity for any test's pods, including four GPUs each.
func (c *Cluster) AddNodes(ctx context.Context, names ...string) error {
	const room = `{cpu: "64", memory: 256Gi, ephemeral-storage: 1Ti, pods: "250", nvidia.com/gpu: "4"}`
	var problems []error
	for _, name := range names {
		problems = append(problems, c.ApplyYAML(ctx, fmt.Sprintf(`{apiVersion: v1, kind: Node,
			metadata: {name: %q, labels: {kubernetes.io/hostname: %[1]q, kubernetes.io/os: linux}},
			status: {capacity: %s, allocatable: %[2]s, conditions: [{type: Ready, status: "True"}]}}`, name, room)))
	}
	return errors.Join(problems...)
}
