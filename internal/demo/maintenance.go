package main

import (
	"context"
	"fmt"
	"io"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions/nodemaintenance"
	"github.com/clusterfn/clusterfn/functions/nodemaintenance/command"
	"github.com/clusterfn/clusterfn/internal/terminal"
)

const (
	drainedNode = "gpu-7"
	podsAtStart = 3
)

// nodeState is what is read back after each command.
type nodeState struct {
	cordoned bool
	pods     int
}

func (n nodeState) String() string {
	if n.cordoned {
		return fmt.Sprintf("cordoned, with %d pods", n.pods)
	}
	return fmt.Sprintf("schedulable, with %d pods", n.pods)
}

func shareADrain(ctx context.Context, s *stage) error {
	setting := "{apiVersion: v1, kind: Node, metadata: {name: " + drainedNode + "}}\n"
	for i := range podsAtStart {
		// With no kubelet, only a pod with no grace period ever goes.
		setting += fmt.Sprintf(`---
apiVersion: v1
kind: Pod
metadata:
  name: web-%d
  namespace: default
  ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web, uid: web, controller: true}]
spec: {nodeName: %s, terminationGracePeriodSeconds: 0, containers: [{name: web, image: web}]}
`, i, drainedNode)
	}
	if err := s.ApplyYAML(ctx, setting); err != nil {
		return err
	}
	if err := s.run(ctx, nodemaintenance.Function()); err != nil {
		return err
	}
	if err := showNode(ctx, s, nodeState{pods: podsAtStart}); err != nil {
		return err
	}
	drained := nodeState{cordoned: true}
	for _, step := range []struct {
		args string
		want nodeState
	}{
		{"request gpu-7 --requestor driver-upgrade --wait --timeout 30s", drained},
		{"request gpu-7 --requestor firmware", drained},
		{"release gpu-7 --requestor driver-upgrade", drained},
		{"release gpu-7 --requestor firmware", nodeState{}},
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

// maintain runs clusterfn maintenance, and returns once the function has answered for the result.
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
	// Without this, a node that is wrongly uncordoned could be read a moment too soon.
	return s.ping(ctx)
}

func showNode(ctx context.Context, s *stage, want nodeState) error {
	var got nodeState
	if err := until(ctx, fmt.Sprintf("%s to be %s", drainedNode, want), func() (bool, error) {
		node, err := s.Typed.CoreV1().Nodes().Get(ctx, drainedNode, metav1.GetOptions{})
		if err != nil {
			return false, err
		}
		pods, err := s.Typed.CoreV1().Pods("").List(ctx, metav1.ListOptions{FieldSelector: "spec.nodeName=" + drainedNode})
		if err != nil {
			return false, err
		}
		got = nodeState{node.Spec.Unschedulable, len(pods.Items)}
		return got == want, nil
	}); err != nil {
		return err
	}
	fmt.Printf("  %s is %s\n", drainedNode, got)
	return nil
}
