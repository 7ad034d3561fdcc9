package noderollout_test

import (
	"fmt"
	"math/rand/v2"
	"sync"
	"syscall"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

const (
	livingNodes, driverNodes = 36, 20
	concurrency              = 4
	maxParallel, maxPerZone  = 5, 3
)

// The real scheduler and controllers run the workload and the Jobs. The kubelets, and so the reboots, are played.
func TestSlowLivingRolloutBesideASecondRequestor(t *testing.T) {
	b := newLivingBed(t, fmt.Sprint("maxParallelOperations: ", maxParallel),
		map[string]string{"CLUSTERFN_MAX_PER_ZONE": fmt.Sprint(maxPerZone), "CLUSTERFN_BLOCK_SCALE_DOWN": "true"})
	history := testbed.Record(t, b.Cluster, functions.Nodes, functions.Pods, api.Requests)
	b.addNodes(livingNodes)
	b.apply(`{apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: default}, spec: {replicas: %d, selector: {matchLabels: {app: web}},
		template: {metadata: {labels: {app: web}}, spec: {containers: [{name: main, image: web}]}}}}`, livingNodes)
	b.apply(`{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: plugin, namespace: default}, spec: {selector: {matchLabels: {app: plugin}},
		template: {metadata: {labels: {app: plugin}}, spec: {containers: [{name: main, image: plugin}]}}}}`)
	b.runJobs()
	drivers := b.upgradeDrivers()

	binary := testbed.Build(t, "cmd/node-rollout")
	replicas := []*testbed.Process{b.Spawn(t, binary), b.Spawn(t, binary)}
	random, kills, freezes := rand.New(rand.NewPCG(1, 0)), 0, 0 //nolint:gosec // It must repeat.
	changes := 0
	b.roll(fmt.Sprintf("reboot: true, minReadySeconds: 1, concurrency: %d, prepare: %s, verify: %[2]s", concurrency, jobSpec), func() {
		if history.Len() == changes {
			return // Faults wait for progress, or on a slow machine no replica would live to make any.
		}
		changes = history.Len()
		switch i := random.IntN(len(replicas)); random.IntN(12) {
		case 0:
			victim := replicas[i]
			replicas[i], kills = b.Spawn(t, binary), kills+1
			testbed.Must(t, victim.Kill())
		case 1:
			testbed.Must(t, replicas[i].Signal(syscall.SIGSTOP))
			time.Sleep(time.Duration(random.IntN(1500)) * time.Millisecond)
			testbed.Must(t, replicas[i].Signal(syscall.SIGCONT))
			freezes++
		}
	})
	drivers.Wait()

	var seen *audit
	testbed.Eventually(t, func() (err error) {
		if seen, err = replayHistory(history); err == nil {
			err = seen.checkEnd(livingNodes, rollout.StepPrepare, rollout.StepJob, rollout.StepVerify)
		}
		return err
	})
	t.Logf("%d kills and %d freezes; at most %d nodes at once, %d of one zone, %d of the rollout", kills, freezes, seen.peak, seen.zonePeak, seen.rolloutPeak)
	if seen.peak != maxParallel || seen.zonePeak != maxPerZone || seen.rolloutPeak != concurrency {
		t.Error("a limit was never reached, and so not tested")
	}
}

// runJobs plays the containers of the rollout's Jobs.
func (b bed) runJobs() {
	once(b, functions.Pods, func(p *corev1.Pod) bool { return p.Namespace == home && p.Status.Phase == corev1.PodRunning }, func(ref functions.Ref, p *corev1.Pod) {
		if stepOf(p) == rollout.StepJob {
			b.reboot(p, p.Spec.NodeName[len(p.Spec.NodeName)-1]%3)
		} else {
			b.patchStatus(ref, succeeded)
		}
	})
}

// These end a pod, as a kubelet would.
const (
	succeeded  = `{"status":{"phase":"Succeeded"}}`
	terminated = `{"status":{"phase":"Failed","containerStatuses":[{"name":"main","state":{"terminated":{"exitCode":143,"reason":"Error"}}}]}}`
	cutOff     = `{"status":{"phase":"Failed","containerStatuses":[{"name":"main","state":{"terminated":{"exitCode":255,"reason":"Unknown"}}}]}}`
)

// reboot plays a node that a Job reboots. By the turn, the pod succeeds first, is terminated first, or is reported once the
// node is back.
func (b bed) reboot(p *corev1.Pod, turn byte) {
	ref, node := functions.Pods.Ref(p.Namespace, p.Name), functions.Nodes.Ref("", p.Spec.NodeName)
	if turn < 2 {
		b.patchStatus(ref, "%s", []string{succeeded, terminated}[turn])
	}
	b.patchStatus(node, `{"status":{"conditions":[{"type":"Ready","status":"Unknown"}]}}`)
	time.Sleep(300 * time.Millisecond)
	b.patchStatus(node, `{"status":{"conditions":[{"type":"Ready","status":"True"}],"nodeInfo":{"bootID":"second"}}}`)
	if turn == 2 {
		b.patchStatus(ref, cutOff)
	}
}

// upgradeDrivers plays a second requestor, which asks for nodes of all zones at once and holds each for a second.
func (b bed) upgradeDrivers() *sync.WaitGroup {
	var open sync.WaitGroup
	open.Add(driverNodes)
	once(b, api.Requests, func(r *api.NodeMaintenance) bool { return r.Spec.RequestorID == "driver" && r.Is(api.ConditionReady) }, func(ref functions.Ref, _ *api.NodeMaintenance) {
		defer open.Done()
		time.Sleep(time.Second)
		if err := kube.DeleteNow(b.Context(), b.Cluster.Client, ref); err != nil {
			b.Error(err)
		}
	})
	for i := range driverNodes {
		b.apply(`{apiVersion: %s, kind: NodeMaintenance, metadata: {name: %s, namespace: default}, spec: {requestorID: driver, nodeName: %[2]s, drainSpec: {}}}`,
			api.Requests.APIVersion, nodeName(i))
	}
	return &open
}
