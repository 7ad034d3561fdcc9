package volumeclaim_test

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/volumeclaim/internal/cstor"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

func TestLifeOfAVolume(t *testing.T) { live(startOpenEBS(t, standInCRDs)) }

func TestSlowLifeOfAVolumeOnUpstreamCRDs(t *testing.T) {
	live(startOpenEBS(t, testbed.Upstream(t, upstreamCRDs)...))
}

// live takes a volume from Pending to gone on events and waits alone, with two processes racing all the way.
func live(o *openEBS) {
	for range 2 {
		url, _ := o.Serve(o)
		o.Feed(o, url)
	}
	o.addPools("a", "b")
	o.edit(cstor.Pools, "b", `{"status": {"phase": "FAULTED"}}`)
	o.addClaim("pv", 2)
	o.until("pv", "held", func(*cstor.Claim) bool { return o.warned("b: FAULTED") })
	o.edit(cstor.Pools, "b", `{"status": {"phase": "ONLINE"}}`)
	o.until("pv", "bound", isBound)
	target := func() *appsv1.Deployment { return get[appsv1.Deployment](o, functions.Deployments, "pv-target") }
	firstPod := target().Spec.Template

	o.edit(cstor.Claims, "pv", `{"spec": {"capacity": {"storage": "10Gi"}}}`)
	o.until("pv", "resized", func(claim *cstor.Claim) bool { return claim.Status.Capacity.Storage.String() == "10Gi" })

	o.addPools("c")
	o.wantPools("pv", "a", "b", "c")
	volume := func() *cstor.Volume { return get[cstor.Volume](o, cstor.Volumes, "pv") }
	o.until("pv", "rebuilt", func(claim *cstor.Claim) bool {
		return isOn("a", "b", "c")(claim) && volume().Spec.ReplicationFactor == 3 && o.count(functions.PodDisruptionBudgets) == 1
	})

	o.wantPools("pv", "b", "c")
	o.until("pv", "asking the target", func(*cstor.Claim) bool { return len(volume().Spec.Members.Known) == 2 })
	if replica := get[cstor.Replica](o, cstor.Replicas, "pv-a"); replica == nil || replica.DeletionTimestamp != nil {
		o.Fatal("the replica was deleted before the target agreed")
	}
	o.targetsAgree = true
	o.until("pv", "scaled down", func(claim *cstor.Claim) bool {
		return isOn("b", "c")(claim) && o.count(cstor.Replicas) == 2 && o.count(functions.PodDisruptionBudgets) == 0 && volume().Labels["clusterfn.dev/changing"] == ""
	})

	if diff := cmp.Diff(firstPod, target().Spec.Template); diff != "" {
		o.Errorf("the target was restarted, though its policy never changed:\n%s", diff)
	}
	o.edit(cstor.Claims, "pv", `{"spec": {"policy": {"target": {"priorityClassName": "storage"}}}}`)
	o.until("pv", "under its new policy", func(*cstor.Claim) bool { return target().Spec.Template.Spec.PriorityClassName == "storage" })

	testbed.Must(o, kube.DeleteNow(o.Context(), o.Cluster.Client, cstor.Claims.Ref(namespace, "pv")))
	o.until("pv", "gone", func(claim *cstor.Claim) bool { return claim == nil })
}

func (o *openEBS) warned(text string) bool {
	return slices.ContainsFunc(list[corev1.Event](o, functions.Events), func(event *corev1.Event) bool {
		return event.Type == corev1.EventTypeWarning && strings.Contains(event.Message, text)
	})
}

func TestSlowUpstreamSamplesBind(t *testing.T) {
	o := startOpenEBS(t, testbed.Upstream(t, upstreamCRDs)...)
	testbed.Must(t, o.Cluster.ApplyFiles(t.Context(), testbed.Upstream(t, "cstor-cloudflow/samples/cstorvolume*.yaml")...))
	name := list[cstor.Claim](o, cstor.Claims)[0].Name
	o.edit(cstor.Claims, name, `{"metadata": {"annotations": {"openebs.io/volume-policy": %q}}}`, "app-target-affinity-policy")
	url, _ := o.Serve(t)
	testbed.Ping(t, url)
	o.until(name, "bound", isBound)

	affinity := get[appsv1.Deployment](o, functions.Deployments, name+"-target").Spec.Template.Spec.Affinity.PodAffinity
	if affinity == nil || len(affinity.RequiredDuringSchedulingIgnoredDuringExecution) != 1 || o.count(cstor.Replicas) != 3 || o.count(functions.PodDisruptionBudgets) != 1 {
		t.Errorf("got %d replicas, %d budgets and the affinity %v", o.count(cstor.Replicas), o.count(functions.PodDisruptionBudgets), affinity)
	}
	if summary, _ := o.Sweep(t, url); summary.Changed+summary.Held+summary.Failed > 0 {
		t.Errorf("a sweep after binding: %s", &summary)
	}
}

func TestRacingProcessesMakeNoExtraReplica(t *testing.T) {
	const claims, replicas = 8, 3
	o := startOpenEBS(t, standInCRDs)
	pools := []string{"a", "b", "c", "d", "e"}
	o.addPools(pools...)
	for range 3 {
		url, _ := o.Serve(t)
		o.Feed(t, url)
	}
	for i := range claims {
		o.addClaim(fmt.Sprint("pv-", i), replicas)
		for _, pool := range pools {
			o.edit(cstor.Pools, pool, `{"status": {"readOnly": true}}`)
			o.edit(cstor.Pools, pool, `{"status": {"readOnly": false}}`)
		}
	}
	poolSets := map[string]bool{}
	for i := range claims {
		o.until(fmt.Sprint("pv-", i), "bound", isBound)
		poolSets[fmt.Sprint(get[cstor.Claim](o, cstor.Claims, fmt.Sprint("pv-", i)).Status.Pools)] = true
	}
	if o.count(cstor.Replicas) != claims*replicas || o.count(functions.PodDisruptionBudgets) != len(poolSets) {
		t.Errorf("got %d replicas and %d budgets, want %d and %d", o.count(cstor.Replicas), o.count(functions.PodDisruptionBudgets), claims*replicas, len(poolSets))
	}
}

func TestIdleVolumesCauseNoWrite(t *testing.T) {
	o := startOpenEBS(t, standInCRDs)
	o.addPools("a", "b", "c")
	o.addClaim("idle", 3)
	binder, _ := o.Serve(t)
	testbed.Ping(t, binder)
	o.until("idle", "bound", isBound)
	o.AwaitIdle(t)

	url, requests := o.Serve(t)
	o.Feed(t, url)
	for second := range 3 {
		beat := fmt.Sprintf(`{"status": {"lastUpdateTime": "2026-01-01T00:00:0%dZ"}}`, second)
		o.edit(cstor.Volumes, "idle", "%s", beat)
		o.edit(cstor.Replicas, "idle-a", "%s", beat)
		o.edit(cstor.Pools, "a", `{"status": {"healthyReplicas": %d}}`, second)
	}
	// Each source sends in order, so an event for this volume comes after any for those heartbeats.
	o.apply(`{apiVersion: cstor.openebs.io/v1, kind: CStorVolume, metadata: {namespace: openebs, name: marker, labels: {clusterfn.dev/changing: "true"}}}`)
	var seen []string
	testbed.Eventually(t, func() error {
		if seen = append(seen, requests.TakeWork()...); len(seen) == 0 {
			return errors.New("no request for the marker")
		}
		return nil
	})
	if len(seen) != 1 || !strings.HasSuffix(seen[0], "/marker") {
		t.Errorf("heartbeats caused the requests %v", seen)
	}

	o.Sweep(t, url)
	for _, request := range requests.Take() {
		if !strings.HasPrefix(request, http.MethodGet) && !strings.Contains(request, "/configmaps/") {
			t.Errorf("the sweep of an idle volume sent %s", request)
		}
	}
}
