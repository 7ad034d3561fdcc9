package sandbox

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

const (
	// startTimeout ends the wait for a program that neither becomes ready nor exits.
	startTimeout = 3 * time.Minute
	// quotedLogBytes is how much of a program's log an error quotes.
	quotedLogBytes = 2000
)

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

// process is a running program of the control plane.
type process struct {
	*os.Process
	// alive ends when the program exits. Its cause quotes the end of the log.
	alive context.Context
}

// run starts a program in the sandbox's folder. Stop kills it.
func (c *Cluster) run(name string, flags ...string) (*process, error) {
	program, err := Program(name)
	if err != nil {
		return nil, err
	}
	if program, err = filepath.Abs(program); err != nil {
		return nil, err
	}
	log, err := os.Create(filepath.Join(c.Folder, name+".log"))
	if err != nil {
		return nil, err
	}
	defer log.Close()
	command := exec.CommandContext(c.lifetime, program, flags...)
	command.Dir = c.Folder
	command.Stderr = log
	if err := command.Start(); err != nil {
		return nil, err
	}
	alive, exited := context.WithCancelCause(context.Background())
	c.running.Go(func() {
		_ = command.Wait() // ProcessState says how it ended.
		output, _ := os.ReadFile(log.Name())
		exited(fmt.Errorf("%s ended: %s\n%s", name, command.ProcessState, output[max(len(output)-quotedLogBytes, 0):]))
	})
	return &process{Process: command.Process, alive: alive}, nil
}

// awaitReady returns once ready is true, or with an error once one of the programs has exited.
func awaitReady(ctx context.Context, ready func(context.Context) bool, programs ...*process) error {
	return wait.PollUntilContextTimeout(ctx, 50*time.Millisecond, startTimeout, true, func(ctx context.Context) (bool, error) {
		for _, program := range programs {
			if err := context.Cause(program.alive); err != nil {
				return false, err
			}
		}
		return ready(ctx), nil
	})
}
