// Command demo shows the functions at work on a sandbox API server. It prints what it reads back
// from that server, and exits with 1 if that is not what should be there.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/clusterfn/clusterfn/internal/sandbox"
)

var scenes = []struct {
	title string
	play  func(context.Context, *stage) error
}{
	{"annotate-pv: hand Cinder volumes to their CSI driver", annotateVolumes},
	{"node-maintenance: two requestors share one drain", shareADrain},
	{"expand-template: give each machine its own installer config", expandTemplates},
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "The demo failed:", err)
		os.Exit(1)
	}
}

func run() (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	cluster, err := sandbox.Start()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, cluster.Stop()) }()
	fmt.Println("Started etcd and kube-apiserver. Each function runs under its own generated role.")

	for _, scene := range scenes {
		fmt.Printf("\n== %s\n", scene.title)
		sceneCtx, end := context.WithCancel(ctx)
		s := &stage{Cluster: cluster}
		err := scene.play(sceneCtx, s)
		end()
		if err = errors.Join(err, s.stopped()); err != nil {
			return err
		}
	}
	fmt.Println("\nAll that was read back is as it should be.")
	return nil
}
