package noderollout_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
	"github.com/clusterfn/clusterfn/functions/nodemaintenance"
	"github.com/clusterfn/clusterfn/functions/noderollout"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

const (
	home      = "clusterfn"
	zoneCount = 3
	// rolloutPatience only ends a rollout that would hang.
	rolloutPatience = 40 * time.Minute
)

// bed is a cluster that has node-rollout's role, and a running node-maintenance.
type bed struct {
	testing.TB
	*testbed.Installed
}

func newBed(tb testing.TB, installed *testbed.Installed, limits string, queueSettings map[string]string) bed {
	return newBedBeside(tb, installed, testbed.Install(tb, installed.Cluster, nodemaintenance.Function(), queueSettings), limits)
}

func newBedBeside(tb testing.TB, installed, queue *testbed.Installed, limits string) bed {
	b := bed{tb, installed}
	b.apply(`{apiVersion: %s, kind: %s, metadata: {name: default, namespace: clusterfn}, spec: {%s}}`, api.Configs.APIVersion, api.Configs.Name, limits)
	url, _ := queue.Serve(tb)
	queue.Feed(tb, url)
	return b
}

func (b bed) apply(format string, args ...any) {
	b.Helper()
	testbed.Must(b, b.Cluster.ApplyYAML(b.Context(), fmt.Sprintf(format, args...)))
}

// patchStatus ignores an object that is gone, and the end of the test.
func (b bed) patchStatus(ref functions.Ref, format string, args ...any) {
	_, err := b.Cluster.Client.Write(b.Context(), kube.Request{Verb: functions.VerbPatchStatus, Target: ref, Body: fmt.Appendf(nil, format, args...)})
	if err != nil && !apierrors.IsNotFound(err) && b.Context().Err() == nil {
		b.Errorf("patch the status of %s: %v", ref, err)
	}
}

func nodeName(i int) string { return fmt.Sprintf("node-%04d", i) }
func zoneName(i int) string { return string(rune('a' + i%zoneCount)) }

// addNodes deals nodes out to the zones. Each reports twenty images, as a kubelet would.
func (b bed) addNodes(count int) {
	var adding errgroup.Group
	adding.SetLimit(16)
	for i := range count {
		n := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: nodeName(i), Labels: map[string]string{corev1.LabelTopologyZone: zoneName(i)}}}
		n.Status.Conditions, n.Status.NodeInfo.BootID = []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}}, "first"
		n.Status.Allocatable = corev1.ResourceList{corev1.ResourcePods: resource.MustParse("110")}
		for image := range 20 {
			n.Status.Images = append(n.Status.Images, corev1.ContainerImage{Names: []string{fmt.Sprintf("example.com/app@sha256:%064d", image)}})
		}
		adding.Go(func() error {
			_, err := b.Cluster.Client.Write(b.Context(), kube.RequestFor(functions.Create(functions.Nodes, n, "")))
			return err
		})
	}
	testbed.Must(b, adding.Wait())
}

func newLivingBed(t *testing.T, limits string, queueSettings map[string]string) bed {
	installed := testbed.Living(t, noderollout.Function(), map[string]string{"CLUSTERFN_RUNTIME": "standalone", "CLUSTERFN_SWEEP_PERIOD": "20s"},
		"../nodemaintenance/crds/maintenance.nvidia.com_nodemaintenances.yaml")
	return newBed(t, installed, limits, queueSettings)
}

func (b bed) view() functions.View { return reconcile.NewView(b.Cluster.Client, time.Now) }

const jobSpec = "{template: {spec: {containers: [{name: main, image: upgrade}]}}}"

// create creates or edits the rollout os of all nodes.
func (b bed) create(spec string) {
	b.Helper()
	b.apply(`{apiVersion: clusterfn.dev/v1alpha1, kind: NodeRollout, metadata: {name: os, namespace: clusterfn, finalizers: [clusterfn.dev/node-rollout]},
		spec: {version: v2, nodeSelector: {}, job: %s, %s}}`, jobSpec, spec)
}

func (b bed) awaitState(want rollout.State, words string) {
	b.Helper()
	testbed.Eventually(b, func() error {
		r, err := functions.Get[rollout.Stored](b.Context(), b.view(), rollout.Kind.Ref(home, "os"))
		if err != nil {
			return err
		}
		if state, message := r.State(); state != want || !strings.Contains(message, words) {
			return fmt.Errorf("the rollout is %s: %s", state, message)
		}
		return nil
	})
}

// succeedJobs stands in for the Job controller and the kubelets.
func (b bed) succeedJobs() {
	once(b, functions.Jobs, func(job *batchv1.Job) bool { return !*job.Spec.Suspend }, func(ref functions.Ref, _ *batchv1.Job) {
		b.patchStatus(ref, `{"status":{"startTime":%q,"completionTime":%[1]q,
			"conditions":[{"type":"SuccessCriteriaMet","status":"True"},{"type":"Complete","status":"True"}]}}`, time.Now().Format(time.RFC3339))
	})
}

// roll creates the rollout, and waits until it is complete.
func (b bed) roll(spec string, meanwhile func()) {
	b.Helper()
	b.create(spec)
	var r *rollout.Stored
	if err := wait.PollUntilContextTimeout(b.Context(), 200*time.Millisecond, rolloutPatience, true, func(ctx context.Context) (_ bool, err error) {
		object, err := b.Cluster.Client.Get(ctx, rollout.Kind.Ref(home, "os"))
		if r, _ = functions.Decode[rollout.Stored](object); r == nil {
			return false, err
		}
		meanwhile()
		state, message := r.State()
		if state == rollout.Halted || state == rollout.InvalidSpec {
			err = errors.New(message)
		}
		return state == rollout.Complete, err
	}); err != nil {
		b.Fatalf("%v: %+v", err, r)
	}
}

// once calls act for the first change of each object that is due, in a goroutine of its own.
func once[T any](b bed, kind functions.Kind, due func(*T) bool, act func(functions.Ref, *T)) {
	var acting sync.WaitGroup
	b.Cleanup(acting.Wait)
	seen := map[types.UID]bool{}
	testbed.Watch(b.Context(), b, b.Cluster, kind, func(change functions.Hint) {
		object, _ := functions.Decode[T](change.Object)
		if uid := kube.MetaOf(change.Object).UID; !seen[uid] && due(object) {
			seen[uid] = true
			acting.Go(func() { act(change.Ref, object) })
		}
	})
}
