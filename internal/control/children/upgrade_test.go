package children_test

import (
	"errors"
	"fmt"
	"maps"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/marks"
	"github.com/clusterfn/clusterfn/internal/control/state"
	"github.com/clusterfn/clusterfn/internal/dev/sandbox"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/language/yamlfn"
)

const upgradeObjects = `
{apiVersion: v1, kind: Namespace, metadata: {name: guests}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: shop}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: a, namespace: shop, labels: {stage: production}}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: b, namespace: shop, labels: {stage: production}}}`

func installStage(t *testing.T, cluster *sandbox.Cluster, stage string) *testbed.Installed {
	t.Helper()
	settings := map[string]string{yamlfn.FileVariable: "testdata/stages/" + stage + yamlfn.Suffix, "CLUSTERFN_NAMESPACE": stage}
	file, err := yamlfn.FromSettings(config.New(settings, nil))
	testbed.Must(t, err)
	return testbed.Install(t, cluster, file.Function(), settings)
}

func childrenIn(t *testing.T, cluster *sandbox.Cluster) map[types.UID]metav1.PartialObjectMetadata {
	t.Helper()
	found := map[types.UID]metav1.PartialObjectMetadata{}
	for _, kind := range []functions.Kind{functions.Secrets, functions.PersistentVolumeClaims} {
		page, err := cluster.Client.List(t.Context(), functions.Query{Kind: kind, Labels: marks.OwnerLabel}, "")
		testbed.Must(t, err)
		for _, object := range page.Items {
			child, err := functions.Decode[metav1.PartialObjectMetadata](object)
			if testbed.Must(t, err); child.DeletionTimestamp == nil {
				child.Kind = kind.Name
				found[child.UID] = *child
			}
		}
	}
	return found
}

// sweepAfterTheLast keeps the last summary in place, since that tells which release an installation has run.
func sweepAfterTheLast(t *testing.T, installed *testbed.Installed, url string) (summary state.Summary) {
	t.Helper()
	store := installed.Store(installed.Cluster.Client)
	before, err := store.Read(t.Context())
	testbed.Must(t, err)
	last, _ := before.LastSummary()
	time.Sleep(time.Until(last.Finished.Add(time.Second))) // Two summaries of one second can be equal.
	testbed.Ping(t, url)
	testbed.Eventually(t, func() error {
		stored, err := store.Read(t.Context())
		if summary, _ = stored.LastSummary(); stored.LastSweep == before.LastSweep {
			return errors.New("the sweep has not ended")
		}
		return err
	})
	return summary
}

func TestReleasedPodsChildrenAreTakenUpWhole(t *testing.T) {
	released := testbed.BuildAt(t, testbed.UnbrakedRelease, "cmd/yaml-function")
	cluster := testbed.Start(t)
	testbed.Must(t, cluster.ApplyYAML(t.Context(), upgradeObjects))
	production, staging, guests := installStage(t, cluster, "production"), installStage(t, cluster, "staging"), installStage(t, cluster, "guests")
	for _, installed := range []*testbed.Installed{production, guests} {
		old := installed.Spawn(t, released)
		installed.Sweep(t, old.URL)
		testbed.Must(t, old.Terminate())
	}
	made := childrenIn(t, cluster)
	if len(made) != 6 {
		t.Fatalf("the release made %d children", len(made))
	}

	// Two others of the same name want none of them: one is new, and one is upgraded first.
	for _, other := range []*testbed.Installed{staging, guests} {
		url, _ := other.Serve(t)
		for range 2 {
			if summary := sweepAfterTheLast(t, other, url); summary.Changed > 0 {
				t.Fatalf("%s: %+v", other.Namespace, summary)
			}
		}
	}

	// One subject leaves while the function is down, so its children are never signed.
	_, err := cluster.Client.Write(t.Context(), kube.Request{
		Verb: functions.VerbPatch, Target: functions.ServiceAccounts.Ref("shop", "b"), Body: []byte(`{"metadata": {"labels": null}}`),
	})
	testbed.Must(t, err)
	url, _ := production.Serve(t)
	testbed.Ping(t, url)
	testbed.Eventually(t, func() error {
		left := childrenIn(t, cluster)
		for child := range maps.Values(left) {
			_, kept := made[child.UID]
			signed := marks.ReadSignature(&child).Installation == "production/vault"
			collectable := child.Kind == functions.PersistentVolumeClaims.Name && len(child.OwnerReferences) > 0
			if !kept || child.Name == "a" && (!signed || collectable) || child.Name == "b" && marks.ReadNotice(&child).Ends.IsZero() {
				return fmt.Errorf("%s %s/%s is not taken up: %+v", child.Kind, child.Namespace, child.Name, child.ObjectMeta)
			}
		}
		if len(left) != 4 {
			return fmt.Errorf("%d children are left, and not the three of a and the claim of b", len(left))
		}
		return nil
	})
}
