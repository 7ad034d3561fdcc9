package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"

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
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	if err := errors.Join(
		c.run("kube-scheduler", fail),
		c.run("kube-controller-manager", fail, "--controllers="+strings.Join(controllers, ","), "--flex-volume-plugin-dir="+c.Folder+"/flex"),
		c.runKubelet(),
	); err != nil {
		return err
	}
	if err := c.awaitDefaultAccount(ctx, metav1.NamespaceDefault); err != nil {
		return errors.Join(err, context.Cause(ctx))
	}
	return nil
}

// run starts a control plane component, which listens on no port and runs until Stop.
// When it exits, ended gets an error with the end of its log.
func (c *Cluster) run(name string, ended func(error), flags ...string) error {
	program, err := Program(name)
	if err != nil {
		return err
	}
	log, err := os.Create(filepath.Join(c.Folder, name+".log"))
	if err != nil {
		return err
	}
	defer log.Close()
	command := exec.CommandContext(c.lifetime, program, append(flags,
		"--kubeconfig="+c.Kubeconfig, "--leader-elect=false", "--secure-port=0", "--kube-api-qps=500", "--kube-api-burst=500")...)
	command.Stderr = log
	if err := command.Start(); err != nil {
		return err
	}
	c.running.Go(func() {
		err := command.Wait()
		output, _ := os.ReadFile(log.Name())
		ended(fmt.Errorf("%s ended: %w\n%s", name, err, output[max(len(output)-2000, 0):]))
	})
	return nil
}

// awaitDefaultAccount waits for the ServiceAccount "default". Until it exists, admission refuses pods in the namespace.
func (c *Cluster) awaitDefaultAccount(ctx context.Context, namespace string) error {
	return wait.PollUntilContextTimeout(ctx, 20*time.Millisecond, 3*time.Minute, true, func(ctx context.Context) (bool, error) {
		_, err := c.Typed.CoreV1().ServiceAccounts(namespace).Get(ctx, "default", metav1.GetOptions{})
		return err == nil, nil
	})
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
