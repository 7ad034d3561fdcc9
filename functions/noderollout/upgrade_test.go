package noderollout_test

import (
	"errors"
	"os/exec"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

// The release is stopped while two Jobs run. This function then starts before its CRD is applied, as it does under Helm.
func TestReleasedRolloutGoesOnInMidJob(t *testing.T) {
	const nodes, crd = 3, "functions/noderollout/crds/clusterfn.dev_noderollouts.yaml"
	released := testbed.BuildAt(t, testbed.UnbrakedRelease, "cmd/node-rollout")
	b := newLivingBed(t, "maxParallelOperations: 2", nil)
	releasedCRD, err := exec.CommandContext(t.Context(), "git", "show", testbed.UnbrakedRelease+":"+crd).Output()
	testbed.Must(t, err)
	b.apply("%s", releasedCRD)
	history := testbed.Record(t, b.Cluster, functions.Nodes, functions.Pods, api.Requests)
	b.addNodes(nodes)
	running := make(chan *corev1.Pod, 2*nodes)
	once(b, functions.Pods, func(p *corev1.Pod) bool { return p.Status.Phase == corev1.PodRunning }, func(_ functions.Ref, p *corev1.Pod) { running <- p })
	b.create("reboot: true, concurrency: 2")

	old := b.Spawn(t, released)
	first, second := <-running, <-running
	testbed.Must(t, old.Kill())
	b.reboot(first, 1) // One node comes back while no function runs.

	current := b.Spawn(t, testbed.Build(t, "cmd/node-rollout"), "CLUSTERFN_MIN_READY_SECONDS=1")
	testbed.Eventually(t, func() error {
		if !strings.Contains(current.Log(), "The CRD of NodeRollout is older than this function") {
			return errors.New("the function has not noticed its CRD")
		}
		return nil
	})
	testbed.Must(t, b.Cluster.ApplyFiles(t.Context(), "../../"+crd))
	b.reboot(second, 2)
	b.reboot(<-running, 0)
	b.awaitState(rollout.Complete, "Every node is at version v2")
	testbed.Eventually(t, func() error {
		seen, err := replayHistory(history)
		if err != nil {
			return err
		}
		return seen.checkEnd(nodes, rollout.StepJob)
	})
}
