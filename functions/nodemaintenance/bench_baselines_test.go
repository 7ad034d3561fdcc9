package nodemaintenance_test

import (
	"fmt"
	"os/exec"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/dev/sandbox"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

// kubectl runs the real program as cluster-admin. Its runs share one discovery cache, as a person's do.
type kubectl struct {
	*bed
	program, cache string
}

func (b *bed) kubectl() kubectl {
	program, err := sandbox.Program("kubectl")
	testbed.Must(b, err)
	return kubectl{b, program, b.TempDir()}
}

func (k kubectl) run(arguments ...string) error {
	arguments = append(arguments, "--kubeconfig", k.Cluster.Kubeconfig, "--cache-dir", k.cache)
	if output, err := exec.CommandContext(k.Context(), k.program, arguments...).CombinedOutput(); err != nil {
		return fmt.Errorf("kubectl %s: %w\n%s", arguments[0], err, output)
	}
	return nil
}

// life drains a node and returns it to service. It returns the time until the node was drained.
func (k kubectl) life(i int) (drained time.Duration, _ error) {
	start := time.Now()
	if err := k.run("drain", nodeName(i), "--ignore-daemonsets"); err != nil {
		return 0, err
	}
	drained = time.Since(start)
	return drained, k.run("uncordon", nodeName(i))
}

// bareLife makes a drained request's writes with no reads, events or decisions: the limit.
// It returns the time until Ready.
func (b *bed) bareLife(i int) (ready time.Duration, err error) {
	start, request, node := time.Now(), api.Requests.Ref(namespace, nodeName(i)), functions.Nodes.Ref("", nodeName(i))
	patch := func(verb functions.Verb, ref functions.Ref, body string) {
		if err == nil {
			err = b.patch(verb, ref, body)
		}
	}
	report := func(reason string) {
		patch(functions.VerbPatchStatus, request, fmt.Sprintf(
			`{"status":{"conditions":[{"type":"Ready","status":"False","reason":%q,"message":"","lastTransitionTime":"2026-01-01T00:00:00Z"}]}}`, reason))
	}
	err = b.file(request.Name, i, &api.DrainSpec{})
	patch(functions.VerbPatch, request, `{"metadata":{"finalizers":["example.com/bare"]}}`)
	report("Claimed")
	report("Scheduled")
	patch(functions.VerbPatch, request, `{"metadata":{"annotations":{"recorded":"true"}}}`)
	patch(functions.VerbPatch, node, `{"spec":{"unschedulable":true}}`)
	report("Draining")
	var evictions errgroup.Group
	for p := range podsPerNode {
		evictions.Go(func() error {
			_, err := b.client.Write(b.Context(), kube.Request{Verb: functions.VerbEvict, Target: functions.Pods.Ref(namespace, podName(i, p))})
			return err
		})
	}
	if err == nil {
		err = evictions.Wait()
	}
	for left := 1; left > 0 && err == nil; time.Sleep(time.Millisecond) {
		var page kube.Page
		page, err = b.client.List(b.Context(), functions.Query{Kind: functions.Pods, Fields: "spec.nodeName=" + node.Name}, "")
		left = len(page.Items)
	}
	report("Ready")
	ready = time.Since(start)
	patch(functions.VerbPatch, request, `{"metadata":{"annotations":{"ready":"true"}}}`)
	if err == nil {
		err = b.end(request.Name)
	}
	report("Released")
	patch(functions.VerbPatch, node, `{"spec":{"unschedulable":null}}`)
	patch(functions.VerbPatch, request, `{"metadata":{"finalizers":null}}`)
	return ready, err
}
