// Command demo shows the functions at work on sandbox clusters. It prints what it reads back
// from the API server, and exits with 1 if that is not what should be there.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"

	"github.com/clusterfn/clusterfn/internal/dev/sandbox"
)

type scene struct {
	title string
	start func(context.Context) (*sandbox.Cluster, error)
	play  func(context.Context, *stage) error
}

var scenes = []scene{
	{"annotate-pv: hand Cinder volumes to their CSI driver", bare, annotateVolumes},
	{"node-maintenance: two requestors share a drain that ends although a pod comes back", living, shareADrain},
	{"expand-template: give each machine its own installer config", bare, expandTemplates},
}

func bare(context.Context) (*sandbox.Cluster, error)       { return sandbox.Start() }
func living(ctx context.Context) (*sandbox.Cluster, error) { return sandbox.StartLiving(ctx) }

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "The demo failed:", err)
		os.Exit(1)
	}
}

func run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	fmt.Println("Each scene starts etcd and kube-apiserver, and runs its function under its own generated role.")
	for _, scene := range scenes {
		fmt.Printf("\n== %s\n", scene.title)
		if err := scene.perform(ctx); err != nil {
			return err
		}
	}
	fmt.Println("\nAll that was read back is as it should be.")
	return nil
}

func (s scene) perform(ctx context.Context) error {
	cluster, err := s.start(ctx)
	if err != nil {
		return err
	}
	ctx, end := context.WithCancel(ctx)
	on := &stage{Cluster: cluster, core: corev1client.NewForConfigOrDie(cluster.Admin)}
	err = s.play(ctx, on)
	end()
	return errors.Join(err, on.stopped(), cluster.Stop())
}
