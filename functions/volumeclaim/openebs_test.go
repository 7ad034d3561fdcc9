package volumeclaim_test

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/volumeclaim"
	"github.com/clusterfn/clusterfn/functions/volumeclaim/internal/cstor"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

const namespace = "openebs"

// openEBS stands in for the rest of OpenEBS on a real API server: the CSI driver, the targets and the pool pods.
type openEBS struct {
	testing.TB
	*testbed.Installed
	view functions.View
	// targetsAgree lets the targets give up a replica.
	targetsAgree bool
	// rebuildsStall keeps new replicas from becoming Healthy.
	rebuildsStall bool
}

func startOpenEBS(tb testing.TB, crds ...string) *openEBS {
	tb.Helper()
	cluster := testbed.Start(tb)
	testbed.Must(tb, cluster.ApplyFiles(tb.Context(), crds...))
	return &openEBS{TB: tb, Installed: testbed.Install(tb, cluster, volumeclaim.Function(), nil), view: reconcile.NewView(cluster.Client, time.Now)}
}

func (o *openEBS) apply(format string, args ...any) {
	o.Helper()
	testbed.Must(o, o.Cluster.ApplyYAML(o.Context(), fmt.Sprintf(format, args...)))
}

func (o *openEBS) addPools(names ...string) {
	o.Helper()
	for _, name := range names {
		o.apply(`{apiVersion: cstor.openebs.io/v1, kind: CStorPoolInstance,
  metadata: {namespace: openebs, name: %s, labels: {openebs.io/cstor-pool-cluster: disks}},
  spec: {nodeSelector: {}, dataRaidGroups: []}, status: {phase: ONLINE, readOnly: false, provisionedReplicas: 0, healthyReplicas: 0}}`, name)
	}
}

func (o *openEBS) addClaim(name string, replicas int) {
	o.Helper()
	o.addClaimWithPolicy(name, replicas, "{}")
}

func (o *openEBS) addClaimWithPolicy(name string, replicas int, policy string) {
	o.Helper()
	_, err := o.Cluster.Client.Write(o.Context(), kube.Request{Verb: functions.VerbCreate, Target: cstor.Claims.Ref(namespace, name), Body: fmt.Appendf(nil,
		`{"apiVersion": "cstor.openebs.io/v1", "kind": "CStorVolumeConfig",
		"metadata": {"name": %q, "labels": {"openebs.io/cstor-pool-cluster": "disks"}, "finalizers": ["cvc.openebs.io/finalizer"]},
		"spec": {"capacity": {"storage": "5Gi"}, "provision": {"capacity": {"storage": "5Gi"}, "replicaCount": %d}, "policy": %s},
		"status": {"phase": "Pending"}, "versionDetails": {}}`, name, replicas, policy)})
	testbed.Must(o, err)
}

func (o *openEBS) edit(kind functions.Kind, name, format string, args ...any) {
	o.Helper()
	testbed.Must(o, o.tryEdit(kind, name, fmt.Appendf(nil, format, args...)))
}

func (o *openEBS) tryEdit(kind functions.Kind, name string, patch []byte) error {
	_, err := o.Cluster.Client.Write(o.Context(), kube.Request{Verb: functions.VerbPatch, Target: kind.Ref(namespace, name), Body: patch})
	return err
}

func (o *openEBS) wantPools(claim string, pools ...string) {
	o.Helper()
	o.edit(cstor.Claims, claim, "%s", poolsPatch(pools...))
}

func poolsPatch(pools ...string) []byte {
	return objects.JSON(&objects.Tree{Object: map[string]any{"spec": map[string]any{"policy": map[string]any{"replicaPoolInfo": cstor.ListOf(pools)}}}})
}

func get[T any](o *openEBS, kind functions.Kind, name string) *T {
	o.Helper()
	object, err := functions.Get[T](o.Context(), o.view, kind.Ref(namespace, name))
	testbed.Must(o, err)
	return object
}

func list[T any](o *openEBS, kind functions.Kind) []*T {
	o.Helper()
	all, err := functions.List[T](o.Context(), o.view, functions.Query{Kind: kind, Namespace: namespace})
	testbed.Must(o, err)
	return all
}

func (o *openEBS) count(kind functions.Kind) int {
	return len(list[metav1.PartialObjectMetadata](o, kind))
}

// until lets the pods work until a claim is as described.
func (o *openEBS) until(name, described string, reached func(*cstor.Claim) bool) {
	o.Helper()
	testbed.Eventually(o, func() error {
		o.runPods()
		if claim := get[cstor.Claim](o, cstor.Claims, name); !reached(claim) {
			return fmt.Errorf("%s is not %s: %+v", name, described, claim)
		}
		return nil
	})
}

func isBound(claim *cstor.Claim) bool { return claim.Status.Phase == cstor.Bound }

func isOn(pools ...string) func(*cstor.Claim) bool {
	return func(claim *cstor.Claim) bool { return slices.Equal(claim.Status.Pools, pools) }
}

// runPods gives every pool pod and target one turn. Like the real ones, they lose to a newer write.
func (o *openEBS) runPods() {
	o.Helper()
	poolUIDs := map[string]bool{}
	for _, pool := range list[cstor.Pool](o, cstor.Pools) {
		poolUIDs[string(pool.UID)] = true
	}
	var changes []functions.Change
	connected := map[string][]cstor.ReplicaID{}
	for _, replica := range list[cstor.Replica](o, cstor.Replicas) {
		if !poolUIDs[replica.Labels["cstorpoolinstance.openebs.io/uid"]] {
			continue
		}
		if replica.Status.Phase == "Healthy" && replica.DeletionTimestamp == nil {
			connected[replica.Spec.TargetIP] = append(connected[replica.Spec.TargetIP], replica.Spec.ID)
		}
		changes = append(changes, functions.Patch(cstor.Replicas, replica, "", o.playPool))
	}
	for _, volume := range list[cstor.Volume](o, cstor.Volumes) {
		changes = append(changes, functions.Patch(cstor.Volumes, volume, "", func(volume *cstor.Volume) { o.playTarget(volume, connected[volume.Spec.TargetIP]) }))
	}
	for _, change := range changes {
		if string(change.Body) == "{}" {
			continue
		}
		if _, err := o.Cluster.Client.Write(o.Context(), kube.RequestFor(change)); !kube.Conflicts(change.Verb, err) {
			testbed.Must(o, err)
		}
	}
}

func (o *openEBS) playPool(replica *cstor.Replica) {
	switch {
	case replica.DeletionTimestamp != nil:
		replica.Finalizers = nil
	case replica.Status.Phase == cstor.Recreate && o.rebuildsStall:
	case replica.Spec.ID != "":
		replica.Status.Phase = "Healthy"
	case replica.Status.Phase != cstor.Recreate:
		replica.Spec.ID = cstor.ReplicaID(replica.UID)
	}
}

func (o *openEBS) playTarget(volume *cstor.Volume, connected []cstor.ReplicaID) {
	spec, status := &volume.Spec, &volume.Status
	status.Capacity = spec.Capacity
	if len(spec.Members.Known) < len(status.Members.Known) && !o.targetsAgree {
		return
	}
	known := map[cstor.ReplicaID]string{}
	maps.Copy(known, spec.Members.Known)
	for _, id := range connected {
		if len(known) < spec.DesiredReplicationFactor {
			known[id] = "guid-" + string(id)
		}
	}
	if spec.Members.Known, status.Members.Known = known, known; len(known) == spec.DesiredReplicationFactor {
		spec.ReplicationFactor, spec.ConsistencyFactor = len(known), len(known)/2+1
	}
}

// whenBound makes a claim and returns once a watch has seen it Bound.
func (o *openEBS) whenBound(name string, create func()) {
	o.Helper()
	query := functions.Query{Kind: cstor.Claims, Namespace: namespace, Fields: "metadata.name=" + name}
	version, err := o.Cluster.Client.Version(o.Context(), query)
	testbed.Must(o, err)
	create()
	ctx, stop := context.WithTimeout(o.Context(), time.Minute)
	defer stop()
	bound := false
	_, err = o.Cluster.Client.Watch(ctx, query, version, func(change functions.Hint) {
		if claim, _ := functions.Decode[cstor.Claim](change.Object); claim != nil && isBound(claim) {
			bound = true
			stop()
		}
	})
	if !bound {
		o.Fatalf("%s was not bound: %v", name, err)
	}
}
