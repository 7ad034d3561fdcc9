package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions/nodemaintenance"
	"github.com/clusterfn/clusterfn/functions/nodemaintenance/command"
	"github.com/clusterfn/clusterfn/internal/text/terminal"
)

const drainedNode = "gpu-7"

// The agent tolerates every taint, so the scheduler puts it back on the cordoned node.
const workloads = `
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: default}
spec:
  replicas: 3
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: web}]}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: agent, namespace: default}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec: {tolerations: [{operator: Exists}], nodeSelector: {kubernetes.io/hostname: gpu-7}, containers: [{name: agent, image: agent}]}
`

// nodeState is what is read back after each command.
type nodeState struct {
	cordoned bool
	// apps has the label of each pod on the node.
	apps string
}

func (n nodeState) String() string {
	if n.cordoned {
		return "cordoned, and runs " + n.apps
	}
	return "schedulable, and runs " + n.apps
}

func shareADrain(ctx context.Context, s *stage) error {
	fmt.Println("The real scheduler and controller-manager run too, with a stand-in kubelet.")
	if err := errors.Join(s.AddNodes(ctx, drainedNode), s.ApplyYAML(ctx, workloads), s.run(ctx, nodemaintenance.Function())); err != nil {
		return err
	}
	if err := errors.Join(showNode(ctx, s, nodeState{apps: "agent, web, web, web"}), s.AddNodes(ctx, "gpu-8")); err != nil {
		return err
	}
	if err := maintain(ctx, s, "request gpu-7 --requestor driver-upgrade --wait --timeout 2m"); err != nil {
		return err
	}
	if err := s.showWarning(ctx, drainedNode, "PodCameBack"); err != nil {
		return err
	}
	drained := nodeState{cordoned: true, apps: "agent"}
	for _, step := range []struct {
		args string
		want nodeState
	}{
		{"request gpu-7 --requestor firmware", drained},
		{"release gpu-7 --requestor driver-upgrade", drained},
		{"release gpu-7 --requestor firmware", nodeState{apps: "agent"}},
	} {
		if err := maintain(ctx, s, step.args); err != nil {
			return err
		}
		if err := showNode(ctx, s, step.want); err != nil {
			return err
		}
	}
	return nil
}

// maintain runs clusterfn maintenance, and then starts a sweep.
func maintain(ctx context.Context, s *stage, args string) error {
	fmt.Println("$ clusterfn maintenance", args)
	var output strings.Builder
	maintenance := command.New()
	maintenance.SetArgs(append(strings.Fields(args), "--kubeconfig", s.Kubeconfig))
	maintenance.SetOut(&output)
	maintenance.SetErr(io.Discard)
	if err := maintenance.ExecuteContext(ctx); err != nil {
		return err
	}
	fmt.Print(terminal.Indent("  ", output.String()))
	// Let the function reconcile before the caller reads the node. Otherwise a check that it is still cordoned
	// could pass only because the function had not yet acted.
	return s.ping(ctx)
}

func showNode(ctx context.Context, s *stage, want nodeState) error {
	var got nodeState
	if err := until(ctx, fmt.Sprintf("%s to be %s", drainedNode, want), func() (bool, error) {
		node, err := s.core.Nodes().Get(ctx, drainedNode, metav1.GetOptions{})
		if err != nil {
			return false, err
		}
		pods, err := s.core.Pods("").List(ctx, metav1.ListOptions{FieldSelector: "spec.nodeName=" + drainedNode})
		if err != nil {
			return false, err
		}
		var apps []string
		for _, pod := range pods.Items {
			apps = append(apps, pod.Labels["app"])
		}
		got = nodeState{node.Spec.Unschedulable, strings.Join(apps, ", ")}
		return got == want, nil
	}); err != nil {
		return err
	}
	fmt.Printf("  %s is %s\n", drainedNode, got)
	return nil
}
