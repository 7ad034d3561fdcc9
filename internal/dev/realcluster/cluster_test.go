//go:build cluster

package realcluster

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"

	"github.com/clusterfn/clusterfn/internal/command/deployed"
)

const (
	checkout = "../../.."
	// home is the functions' namespace, and work is that of the objects that they are given.
	home, work, openEBS = "clusterfn", "clusterfn-test", "openebs"
	// ownLabel marks what the tests make outside those namespaces.
	ownLabel      = "clusterfn.dev/test"
	functionLabel = "clusterfn.dev/function"
	// anyVersion starts a watch from the API server's cache. With some versions of etcd, one from the latest state times out.
	anyVersion = "0"
	// patience ends a wait that hangs. It asserts nothing about speed.
	patience = 3 * time.Minute
)

// cluster is the cluster as one test uses it. Its methods end that test on an error.
type cluster struct {
	*testing.T
	*installation
	// ctx ends at Ctrl-C. Unlike the test's own, it lasts through the test's cleanup.
	ctx context.Context
}

// installation is what the tests share.
type installation struct {
	api  *deployed.Cluster
	core corev1client.CoreV1Interface
	// folder holds the command line, the list of images and the manifests.
	folder      string
	helperImage string
	// node is the one that is drained.
	node    string
	figures figures
}

func connect(ctx context.Context, t *testing.T) cluster {
	var flags deployed.Flags
	flags.CurrentContext = *contextName
	api, err := flags.Connect()
	c := cluster{t, &installation{api: api, folder: t.TempDir()}, ctx}
	c.must(err)
	c.core, err = corev1client.NewForConfig(api.Config)
	c.must(err)
	return c
}

func (c cluster) in(t *testing.T) cluster {
	c.T = t
	return c
}

func (c cluster) must(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

// try runs a program in the checkout, and returns its standard output.
func (c cluster) try(program string, args ...string) (string, error) {
	var problems bytes.Buffer
	command := exec.CommandContext(c.ctx, program, args...)
	command.Dir, command.Stderr = checkout, &problems
	// In a group of its own, a command of the removal is safe from a second Ctrl-C.
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGTERM) }
	output, err := command.Output()
	if err != nil {
		err = fmt.Errorf("%s %s: %w\n%s%s", filepath.Base(program), strings.Join(args, " "), err, output, &problems)
	}
	return strings.TrimSpace(string(output)), err
}

func (c cluster) run(program string, args ...string) string {
	c.Helper()
	output, err := c.try(program, args...)
	c.must(err)
	return output
}

func (c cluster) tryKubectl(args ...string) (string, error) {
	return c.try("kubectl", append([]string{"--context", *contextName}, args...)...)
}

func (c cluster) kubectl(args ...string) string {
	c.Helper()
	output, err := c.tryKubectl(args...)
	c.must(err)
	return output
}

// afterwards runs kubectl when the test ends. After Ctrl-C, that is left to the removal.
func (c cluster) afterwards(args ...string) {
	c.Cleanup(func() {
		if _, err := c.tryKubectl(args...); err != nil && c.ctx.Err() == nil {
			c.Error(err)
		}
	})
}

func (c cluster) sleep(d time.Duration) {
	c.Helper()
	select {
	case <-time.After(d):
	case <-c.ctx.Done():
		c.Fatal(context.Cause(c.ctx))
	}
}

// await polls until done. The pause grows with the wait, so it adds at most 2% to a long time and costs little.
func (c cluster) await(what string, done func() bool) {
	c.Helper()
	for start := time.Now(); !done(); c.sleep(max(20*time.Millisecond, time.Since(start)/50)) {
		if time.Since(start) > patience {
			c.Fatalf("waited %s for %s\n%s", patience, what, c.kubectl("get", "pods", "-n", home, "-o", "wide"))
		}
	}
}

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}
