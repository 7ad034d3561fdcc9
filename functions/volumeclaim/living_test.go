package volumeclaim_test

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/volumeclaim"
	"github.com/clusterfn/clusterfn/functions/volumeclaim/internal/cstor"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

// A volume's life and each cure, behind OpenEBS's webhook rules and beside Kubernetes' controllers.
func TestSlowLivingClaims(t *testing.T) {
	crds := []string{standInCRDs}
	if os.Getenv("CLUSTERFN_UPSTREAM") != "" {
		crds = testbed.Upstream(t, upstreamCRDs)
	}
	// With a limit of none, one removal that counted would brake. So no number of claims can.
	installed := testbed.Living(t, volumeclaim.Function(), map[string]string{"CLUSTERFN_MAX_REMOVALS": "0"}, crds...)
	testbed.Must(t, installed.Cluster.AddNodes(t.Context(), "node"))
	testbed.Must(t, installed.Cluster.ApplyYAML(t.Context(), `{apiVersion: v1, kind: ServiceAccount, metadata: {namespace: openebs, name: openebs-cstor-operator}}
---
{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: storage}, value: 1}`))
	serveWebhook(t, installed.Cluster)

	// Each story ends with its claim deleted, and then nothing of it may be left.
	run := func(name string, story func(*openEBS)) {
		t.Run(name, func(t *testing.T) {
			o := &openEBS{TB: t, Installed: installed, view: reconcile.NewView(installed.Cluster.Client, time.Now)}
			story(o)
			o.deleteEverything()
		})
	}
	run("whole life", live)
	(&openEBS{TB: t, Installed: installed}).addPools("a", "b", "c")
	url, _ := installed.Serve(t)
	installed.Feed(t, url)
	run("a claim with its own pool list binds, and its target runs", bindOwnList)
	run("a Pending claim with its own pool list is released", releaseOwnList)
	run("an emptied list is put back", cancelEmptyList)
	run("a held scale-down is cancelled", cancelHeldScaleDown)
	run("a scale-up to unknown pools is cancelled", cancelScaleUp)
	run("a lost replica is replaced", replaceReplica)
	run("unlisted replicas are listed", listUnlisted)
	run("a list that was switched midway is corrected", correctSwitchedList)
}

func bindOwnList(o *openEBS) {
	o.addClaimWithPolicy("own", 3, `{"replicaPoolInfo": [{"poolName": "a"}, {"poolName": "b"}, {"poolName": "c"}]}`)
	o.until("own", "bound, with a budget and a running target", func(claim *cstor.Claim) bool {
		running := slices.ContainsFunc(list[corev1.Pod](o, functions.Pods), func(pod *corev1.Pod) bool { return pod.Status.Phase == corev1.PodRunning })
		return isOn("a", "b", "c")(claim) && o.count(functions.PodDisruptionBudgets) == 1 && running
	})
	service := get[corev1.Service](o, functions.Services, "own")
	testbed.Must(o, kube.DeleteNow(o.Context(), o.Cluster.Client, functions.Services.Ref(namespace, "own")))
	o.until("own", "at its old address again", func(*cstor.Claim) bool {
		again := get[corev1.Service](o, functions.Services, "own")
		return again != nil && again.UID != service.UID && again.Spec.ClusterIP == service.Spec.ClusterIP
	})
}

func releaseOwnList(o *openEBS) {
	o.addClaimWithPolicy("unknown", 1, `{"replicaPoolInfo": [{"poolName": "z"}]}`)
	o.untilWarned("unknown", "TooFewPools")
	o.addClaimWithPolicy("repeated", 2, `{"replicaPoolInfo": [{"poolName": "a"}, {"poolName": "a"}]}`)
	o.untilWarned("repeated", "InvalidPolicy")
	o.cannotWantPools("repeated", "a", "b")
}

func cancelEmptyList(o *openEBS) {
	o.bindOn("emptied", "a")
	o.wantPools("emptied")
	o.untilWarned("emptied", "ScalingRefused")
	o.cannotWantPools("emptied", "a")
	o.cancelScaling("emptied", "a")
}

func cancelHeldScaleDown(o *openEBS) {
	o.bindOn("held", "a")
	o.rebuildsStall = true
	o.wantPools("held", "a", "b")
	o.until("held", "rebuilding", isOn("a", "b"))
	o.wantPools("held", "b")
	o.untilWarned("held", "ScalingHeld")
	o.cannotWantPools("held", "a", "b")
	o.cancelScaling("held", "a", "b")
}

func cancelScaleUp(o *openEBS) {
	o.bindOn("grown", "a")
	o.wantPools("grown", "a", "y", "z")
	o.untilWarned("grown", "PoolUnusable")
	o.cannotWantPools("grown", "a")
	o.cancelScaling("grown", "a")
}

func replaceReplica(o *openEBS) {
	o.bindOn("lost", "a", "b")
	o.targetsAgree = true
	testbed.Must(o, kube.DeleteNow(o.Context(), o.Cluster.Client, cstor.Replicas.Ref(namespace, "lost-a")))
	o.edit(cstor.Claims, "lost", `{"metadata": {"labels": {"example.com/look": "again"}}}`) // In place of the next sweep.
	o.untilWarned("lost", "ReplicaMissing")
	o.wantPools("lost", "b")
	o.until("lost", "rid of the lost replica", isOn("b"))
	o.wantPools("lost", "b", "c")
	o.untilSettled("lost", "b", "c")
}

func listUnlisted(o *openEBS) {
	o.bindOn("unlisted", "a", "b", "c")
	o.edit(cstor.Claims, "unlisted", `{"spec": {"policy": {"replicaPoolInfo": [{"poolName": "a"}, {"poolName": "b"}]}}, "status": {"poolInfo": ["a", "b"]}}`)
	o.wantPools("unlisted", "a")
	o.untilWarned("unlisted", "ScalingRefused")
	o.edit(cstor.Claims, "unlisted", cancel)
	o.until("unlisted", "put back", lists("a", "b"))
	o.edit(cstor.Claims, "unlisted", `{"spec": {"policy": {"replicaPoolInfo": [{"poolName": "a"}, {"poolName": "b"}, {"poolName": "c"}]}},
		"status": {"poolInfo": ["a", "b", "c"]}}`)
	o.untilSettled("unlisted", "a", "b", "c")
}

func correctSwitchedList(o *openEBS) {
	o.bindOn("switched", "a", "b")
	o.wantPools("switched", "a")
	o.until("switched", "asking the target", func(*cstor.Claim) bool {
		return len(get[cstor.Volume](o, cstor.Volumes, "switched").Spec.Members.Known) == 1
	})
	o.wantPools("switched", "b")
	o.targetsAgree = true
	o.untilWarned("switched", "ScalingRefused")
	o.wantPools("switched", "a", "b")
	o.untilSettled("switched", "a", "b")
}

const cancel = `{"metadata": {"annotations": {"clusterfn.dev/cancel-scaling": "true"}}}`

// cancelScaling expects the list back as it was, over the very same replicas.
func (o *openEBS) cancelScaling(name string, pools ...string) {
	o.Helper()
	replicas := func() (alive []string) {
		for _, replica := range list[cstor.Replica](o, cstor.Replicas) {
			if replica.DeletionTimestamp == nil {
				alive = append(alive, string(replica.UID))
			}
		}
		return alive
	}
	before := replicas()
	o.edit(cstor.Claims, name, cancel)
	o.until(name, "put back", lists(pools...))
	o.rebuildsStall = false
	o.untilSettled(name, pools...)
	if after := replicas(); !slices.Equal(before, after) {
		o.Errorf("the replicas were %v, and are %v", before, after)
	}
}

func lists(pools ...string) func(*cstor.Claim) bool {
	return func(claim *cstor.Claim) bool {
		return isOn(pools...)(claim) && slices.Equal(claim.Spec.Policy.Pools.Names(), pools) && len(claim.Annotations) == 0
	}
}

func (o *openEBS) bindOn(name string, pools ...string) {
	o.Helper()
	list, err := json.Marshal(cstor.ListOf(pools))
	testbed.Must(o, err)
	o.addClaimWithPolicy(name, len(pools), fmt.Sprintf(`{"replicaPoolInfo": %s}`, list))
	o.untilSettled(name, pools...)
}

// untilSettled waits until the claim and its target agree on these pools.
func (o *openEBS) untilSettled(name string, pools ...string) {
	o.Helper()
	o.until(name, fmt.Sprint("settled on ", pools), func(claim *cstor.Claim) bool {
		volume := get[cstor.Volume](o, cstor.Volumes, name)
		return lists(pools...)(claim) && len(volume.Status.Members.Known) == len(pools) && volume.Spec.DesiredReplicationFactor == len(pools) &&
			volume.Annotations["clusterfn.dev/pools"] == "" && volume.Labels["clusterfn.dev/changing"] == ""
	})
}

func (o *openEBS) cannotWantPools(name string, pools ...string) {
	o.Helper()
	if err := o.tryEdit(cstor.Claims, name, poolsPatch(pools...)); !kube.Denied(err) {
		o.Fatalf("the webhook should refuse the list %v, but the answer is %v", pools, err)
	}
}

func (o *openEBS) untilWarned(name, reason string) {
	o.Helper()
	o.until(name, "warned of "+reason, func(*cstor.Claim) bool {
		return slices.ContainsFunc(list[corev1.Event](o, functions.Events), func(event *corev1.Event) bool {
			return event.InvolvedObject.Name == name && event.Reason == reason
		})
	})
}

// deleteEverything deletes only the claims, and leaves the rest to the function and the garbage collector.
func (o *openEBS) deleteEverything() {
	o.Helper()
	for _, claim := range list[metav1.PartialObjectMetadata](o, cstor.Claims) {
		testbed.Must(o, kube.DeleteNow(o.Context(), o.Cluster.Client, cstor.Claims.Ref(namespace, claim.Name)))
	}
	testbed.Eventually(o, func() error {
		o.runPods()
		for _, kind := range []functions.Kind{cstor.Claims, cstor.Volumes, cstor.Replicas, functions.Services, functions.Deployments, functions.PodDisruptionBudgets, functions.Pods} {
			if left := o.count(kind); left > 0 {
				return fmt.Errorf("%d of kind %s are left", left, kind.Name)
			}
		}
		return nil
	})
}
