//go:build release

package release

import (
	"archive/tar"
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"

	"github.com/clusterfn/clusterfn/internal/dev/sandbox"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

const functionsNamespace = "clusterfn"

// podRunner stands in for a container runtime. It runs the program in a pod's image as a process, with the pod's
// account, environment and ConfigMaps.
type podRunner struct {
	t       *testing.T
	cluster *sandbox.Cluster
	core    corev1client.CoreV1Interface
}

// runPods runs each pod of the functions' namespace until the pod is deleted or the test ends.
func runPods(t *testing.T, cluster *sandbox.Cluster) {
	t.Helper()
	r := podRunner{t, cluster, testbed.Typed(cluster).CoreV1()}
	var running sync.WaitGroup
	t.Cleanup(running.Wait)
	stops := map[types.UID]context.CancelFunc{}
	tend := func(ctx context.Context) {
		pods, err := r.core.Pods(functionsNamespace).List(ctx, metav1.ListOptions{})
		if err != nil {
			return // The next turn tries again.
		}
		for _, pod := range pods.Items {
			stop := stops[pod.UID]
			if stop != nil && pod.DeletionTimestamp != nil {
				stop()
			}
			if stop == nil && pod.DeletionTimestamp == nil {
				life, stop := context.WithCancel(ctx) //nolint:gosec // A later turn calls stop, or the test ends.
				stops[pod.UID] = stop
				running.Go(func() { r.run(life, pod.Spec) })
			}
		}
	}
	running.Go(func() { wait.UntilWithContext(t.Context(), tend, 100*time.Millisecond) })
}

func (r podRunner) run(ctx context.Context, pod corev1.PodSpec) {
	process, err := r.prepare(ctx, pod)
	if err == nil {
		err = process.Run()
	}
	if ctx.Err() == nil {
		r.t.Errorf("the pod of %s has ended: %v", pod.ServiceAccountName, err)
	}
}

func (r podRunner) prepare(ctx context.Context, pod corev1.PodSpec) (*exec.Cmd, error) {
	root := r.t.TempDir()
	container := pod.Containers[0]
	program := filepath.Join(root, "program")
	if err := pullEntrypoint(container.Image, program); err != nil {
		return nil, err
	}
	kubeconfig, err := r.kubeconfigOf(ctx, pod.ServiceAccountName)
	if err != nil {
		return nil, err
	}
	process := exec.CommandContext(ctx, program)
	process.Dir = filepath.Join(root, container.WorkingDir)
	process.Stderr = r.t.Output()
	process.Env = []string{"KUBECONFIG=" + kubeconfig, "LISTEN_ADDRESS=127.0.0.1:0", "CLUSTERFN_LOG_LEVEL=warn"}
	for _, from := range container.EnvFrom {
		settings, err := r.core.ConfigMaps(functionsNamespace).Get(ctx, from.ConfigMapRef.Name, metav1.GetOptions{})
		if err != nil {
			return nil, err
		}
		for variable, value := range settings.Data {
			process.Env = append(process.Env, from.Prefix+variable+"="+value)
		}
	}
	for _, variable := range container.Env {
		process.Env = append(process.Env, variable.Name+"="+variable.Value)
	}
	for i, volume := range pod.Volumes { // The manifests list the mounts in the same order.
		if volume.ConfigMap == nil {
			continue
		}
		if err := r.mount(ctx, volume.ConfigMap.Name, filepath.Join(root, container.VolumeMounts[i].MountPath)); err != nil {
			return nil, err
		}
	}
	return process, nil
}

func (r podRunner) kubeconfigOf(ctx context.Context, account string) (string, error) {
	token, err := r.core.ServiceAccounts(functionsNamespace).CreateToken(ctx, account, &authenticationv1.TokenRequest{}, metav1.CreateOptions{})
	if err != nil {
		return "", err
	}
	connection := rest.AnonymousClientConfig(r.cluster.Admin)
	connection.BearerToken = token.Status.Token
	return r.cluster.WriteKubeconfig(connection)
}

func (r podRunner) mount(ctx context.Context, configMap, folder string) error {
	files, err := r.core.ConfigMaps(functionsNamespace).Get(ctx, configMap, metav1.GetOptions{})
	if err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o750); err != nil {
		return err
	}
	for file, text := range files.Data {
		if err := os.WriteFile(filepath.Join(folder, file), []byte(text), 0o600); err != nil {
			return err
		}
	}
	return nil
}

func pullEntrypoint(image, to string) error {
	reference, err := name.ParseReference(image)
	if err != nil {
		return err
	}
	pulled, err := remote.Image(reference)
	if err != nil {
		return err
	}
	config, err := pulled.ConfigFile()
	if err != nil {
		return err
	}
	layers := mutate.Extract(pulled)
	defer layers.Close()
	files := tar.NewReader(layers)
	for {
		file, err := files.Next()
		if err != nil {
			return err
		}
		if strings.TrimPrefix(file.Name, "/") == strings.TrimPrefix(config.Config.Entrypoint[0], "/") {
			program, err := io.ReadAll(files)
			if err != nil {
				return err
			}
			return writeProgram(to, program)
		}
	}
}

// writeProgram keeps other goroutines from forking meanwhile. A child would hold the file open for writing, and the
// program could then not start.
func writeProgram(path string, program []byte) error {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	return os.WriteFile(path, program, 0o700) //nolint:gosec // It must be executable.
}
